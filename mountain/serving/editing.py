"""The routes that `serve --edit` adds to the workbench."""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from pathlib import Path

from fastapi import APIRouter, FastAPI, HTTPException, Request, Response
from pydantic import BaseModel, Field

from mountain.authoring.editing import ConflictError, Editor
from mountain.pauses import collect_only_young_objects, for_good
from mountain.serving.http import ascii_json, read_body, read_json, while_wanted
from mountain.serving.loopback import OwnPagesOnly
from mountain.serving.model import Model
from mountain.serving.review import Review
from mountain.serving.views import Json
from mountain.serving.watching import Watched

_LONGEST_TEXT, _LONGEST_BAN = 10_000, 200


class Input(BaseModel):
    source: str | None = None


class Approval(BaseModel):
    """A `text` of null withdraws the approval. `seen` is the approved text that the page showed."""

    source: str = Field(max_length=_LONGEST_TEXT)
    text: str | None = Field(max_length=_LONGEST_TEXT)
    seen: str | None = None


class Ban(BaseModel):
    phrase: str = Field(max_length=_LONGEST_BAN)


def add_editing(app: FastAPI, model: Watched[Model], inputs: Path | None) -> None:
    """An edit is acknowledged once it is on the disk and the served model has it."""
    # Collecting what retraining leaves takes a fifth as long again, so the review does it.
    collect_only_young_objects()
    first = Editor(model.current.generator, model.path)
    first.catch_up()
    model.refresh()
    review, router = Review(model, inputs), APIRouter(prefix="/workbench", include_in_schema=False)

    def editor() -> Editor:
        return Editor(model.current.generator, model.path)

    def retrain(edit: Callable[[Editor], None]) -> None:
        model.refresh()
        with for_good():
            edit(editor())
            model.refresh()

    async def make(edit: Callable[[Editor], None]) -> Response:
        async with review.turn:
            try:
                await asyncio.to_thread(retrain, edit)
            except ConflictError as error:
                raise HTTPException(409, str(error)) from error
        return ascii_json({"model": model.current.checksum})

    def listed(source: str | None) -> Json:
        own = editor()
        edits, files = own.edits(), own.files
        meaning = None if source is None else model.current.generator.parse(source)
        return {
            "files": {"approved": files.approved.name, "banned": files.banned.name},
            "approved": [{"source": pair.source, "text": pair.text} for pair in edits.approved],
            "banned": edits.banned,
            "seen": meaning and own.approval_of(meaning, edits),
        }

    @router.get("/review")
    async def doubtful_texts(request: Request) -> Response:
        await read_body(request, 0)
        return ascii_json(await while_wanted(request, review.current()))

    @router.post("/edits")
    async def edits(request: Request) -> Response:
        """All the edits, and as `seen` the approved text of the given input."""
        return ascii_json(await asyncio.to_thread(listed, (await read_json(request, Input)).source))

    @router.post("/approve")
    async def approve(request: Request) -> Response:
        asked = await read_json(request, Approval)
        return await make(lambda editor: editor.approve(asked.source, asked.text, asked.seen))

    @router.post("/ban")
    async def ban(request: Request) -> Response:
        phrase = (await read_json(request, Ban)).phrase
        return await make(lambda editor: editor.ban(phrase))

    @router.post("/unban")
    async def unban(request: Request) -> Response:
        phrase = (await read_json(request, Ban)).phrase
        return await make(lambda editor: editor.unban(phrase))

    app.include_router(router)
    app.add_middleware(OwnPagesOnly)
