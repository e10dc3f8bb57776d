"""The routes of `mountain serve`."""

from __future__ import annotations

import asyncio
import logging
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

from fastapi import FastAPI, HTTPException, Request, Response
from fastapi.responses import FileResponse, JSONResponse
from pydantic import BaseModel, ValidationError
from starlette.exceptions import HTTPException as Refusal

from mountain import __version__
from mountain.corpora.json_objects import decode_object
from mountain.errors import InputError, MountainError, quoted
from mountain.generator import Generator, Input
from mountain.result import as_json
from mountain.serving import openapi
from mountain.serving.http import page, read_body
from mountain.serving.rasa import Responses
from mountain.serving.schemas import (
    MAX_BODY_BYTES,
    Batch,
    GenerateRequest,
    Health,
    RasaReply,
    RasaRequest,
    Result,
)

Body = TypeVar("Body", bound=BaseModel)
Reply = TypeVar("Reply")

logger = logging.getLogger("mountain")


def create_app(generator: Generator) -> FastAPI:
    app = FastAPI(title="Mountain", version=__version__, docs_url=None, redoc_url=None)
    # Decoding holds the GIL, so more threads would gain nothing. This one takes inputs in turn,
    # so a long batch holds up neither other clients nor the health check.
    decoder = ThreadPoolExecutor(1)

    async def in_turn(work: Callable[..., Reply], *arguments: object) -> Reply:
        return await asyncio.get_running_loop().run_in_executor(decoder, work, *arguments)

    def answer(input: Input, request: GenerateRequest, repeats: int = 0) -> dict[str, Any]:
        if request.nbest:
            best, *others = generator.nbest(input, request.nbest, strict=request.strict)
            return as_json(best) | {"alternatives": [as_json(other) for other in others]}
        seed = None if request.seed is None else request.seed + repeats
        return as_json(generator.generate(input, seed=seed, strict=request.strict))

    @cache
    def responses() -> Responses:
        return Responses(pair.meaning for pair in generator.corpus().train)

    def utter(request: RasaRequest) -> str:
        input = responses().input_for(request)
        if input is None:
            return ""
        result = generator.generate(input)
        # Rasa has no place for them in a reply.
        for warning in result.warnings:
            logger.warning("%s: %s", quoted(request.response), warning)
        return result.text

    @app.post("/generate", response_model=Result | Batch, **openapi.takes(GenerateRequest))
    async def generate(http_request: Request) -> Response:
        """The text for an input, or for each of a batch.

        In a batch, an input that is refused gives an Error in its place, and the status stays 200.
        """
        request = await _read_json(http_request, GenerateRequest)
        if request.inputs is None:
            return JSONResponse(await in_turn(answer, request.input, request))
        results, repeats = [], Counter[str]()
        for input in request.inputs:
            try:
                results.append(await in_turn(answer, input, request, repeats[str(input)]))
            except InputError as error:
                results.append({"error": str(error)})
            # As in `translate`, an input that comes again gets the next seed.
            repeats[str(input)] += 1
        return JSONResponse({"results": results})

    @app.post("/nlg", **openapi.takes(RasaRequest))
    async def nlg(http_request: Request) -> RasaReply:
        """The text of a Rasa response. Name this address under nlg in Rasa's endpoints.yml."""
        return RasaReply(text=await in_turn(utter, await _read_json(http_request, RasaRequest)))

    @app.get("/health")
    async def health() -> Health:
        """Whether the server is up."""
        return Health(status="ok", version=__version__, notation=generator.notation.name)

    @app.get("/", include_in_schema=False)
    async def playground() -> Response:
        return page("serving/playground.html", title="Mountain", examples=generator.examples)

    @app.get("/playground.js", include_in_schema=False)
    async def script() -> Response:
        path = Path(__file__).with_name("static") / "playground.js"
        return FileResponse(path, media_type="text/javascript")

    @app.get("/docs", include_in_schema=False)
    async def docs(request: Request) -> Response:
        return openapi.reference_page(app.openapi(), str(request.base_url), generator.examples)

    @app.exception_handler(Refusal)
    async def refuse_request(request: Request, error: Refusal) -> Response:
        cause = error.detail
        if error.status_code in (404, 405):
            cause = f"there is no {request.method} {quoted(request.url.path)}; see /docs"
        return JSONResponse({"error": cause}, error.status_code, error.headers)

    @app.exception_handler(MountainError)
    async def refuse_input(_: Request, error: MountainError) -> Response:
        return JSONResponse({"error": str(error)}, 422 if isinstance(error, InputError) else 500)

    openapi.complete(app, [GenerateRequest, RasaRequest])
    return app


async def _read_json(request: Request, schema: type[Body]) -> Body:
    """Read as `translate` reads a line, so that 4.50 stays 4.50; any Content-Type will do."""
    try:
        body = decode_object((await read_body(request, MAX_BODY_BYTES)).decode("utf-8-sig"))
    except (InputError, UnicodeDecodeError) as error:
        raise HTTPException(400, f"cannot read the request: {error}") from error
    try:
        return schema.model_validate(body)
    except ValidationError as error:
        first = error.errors()[0]
        cause = first["msg"].removeprefix("Value error, ")
        if first["type"] == "extra_forbidden":
            cause = f"unknown field; the fields are {', '.join(schema.model_fields)}"
        field = ".".join(map(str, first["loc"]))
        raise HTTPException(422, f"{quoted(field)}: {cause}" if field else cause) from error
