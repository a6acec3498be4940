"""Short ways to run a Fetcher in a test."""

import asyncio
from itertools import pairwise

from getess.gather.web.fetcher import Fetcher
from getess.gather.web.manners import Manners
from tests.fake_dns import FakeResolver


def run(job, names=(), **manners):
    """Gives the result of `await job(fetcher)`. By default there is no delay and loopback is open."""
    resolver = names if isinstance(names, FakeResolver) else FakeResolver(names)

    async def main():
        settings = Manners(**{"delay": 0, "timeout": 20, "allowed_networks": ("127.0.0.0/8",)} | manners)
        async with Fetcher(settings, resolver) as fetcher:
            return await job(fetcher)

    return asyncio.run(main())


def fetch(url, names=(), *, validators=None, may_visit=None, asset=False, **manners):
    return run(lambda f: f.fetch(url, validators=validators, may_visit=may_visit, asset=asset), names, **manners)


def fetch_all(urls, names=(), **manners):
    """One after the other."""

    async def job(fetcher):
        return [await fetcher.fetch(url) for url in urls]

    return run(job, names, **manners)


def fetch_together(urls, names=(), **manners):
    return run(lambda fetcher: asyncio.gather(*map(fetcher.fetch, urls)), names, **manners)


def in_turn(*replies):
    """A page that gives these replies, and the last one from then on."""
    left = list(replies)
    return lambda handler: left.pop(0) if len(left) > 1 else left[0]


def raw(data):
    """A page that sends just these bytes and hangs up."""

    def answer(handler):
        handler.wfile.write(data)

    return answer


def gaps(server):
    return [later.at - earlier.at for earlier, later in pairwise(server.requests)]
