"""What a judge finds."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Fault:
    """One false or missing statement. `kind` is one of the judge's `KINDS`."""

    kind: str
    detail: str

    def __str__(self) -> str:
        return f"{self.kind}: {self.detail}"
