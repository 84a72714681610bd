"""Many people who want the same thing at once, while a table plays."""

from collections.abc import AsyncIterator

from bench.speed.crowds.exports import exports
from bench.speed.crowds.one_visitor import one_visitor
from bench.speed.crowds.page_loads import page_loads
from bench.speed.crowds.sign_ups import sign_ups
from bench.speed.report import Row
from bench.speed.run import Run


async def crowds(run: Run) -> AsyncIterator[Row]:
    for crowd in (page_loads, sign_ups, exports, one_visitor):
        async for row in crowd(run):
            yield row
