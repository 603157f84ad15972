"""Token vectors that are kept between searches are bounded, and never out of date."""

import random

from limbica.retrieval.index.token_cache import TokenCache


def bits(slot):
    return bytes([slot % 256]) * (slot % 7 * 48)


def test_it_gives_what_is_stored_and_keeps_to_its_limit():
    cache, dice, reads = TokenCache(limit=20_000), random.Random(0), []

    def read(slots):
        reads.extend(slots)
        return list(map(bits, slots))

    for _ in range(200):
        slots = dice.sample(range(150), dice.randrange(1, 120))
        assert cache.get(slots, read) == list(map(bits, slots))
        assert 0 <= cache.size <= 20_000

    cache = TokenCache()
    cache.get([1, 2, 7], read)
    reads.clear()
    cache.get([1, 2, 3, 7], read)
    assert reads == [3, 7]  # 7 had none, and may have been embedded since.


def test_a_warm_process_finds_what_a_new_one_finds(open_agent):
    agent, other = open_agent(), open_agent()
    notes = ["The deposit is due on Friday", "Maya keeps bees", "We rent the hall by the hour"]
    saved = [agent.add_moment(note)["id"] for note in notes]
    changes = [
        lambda: other.update_memory(saved[0], event="Honey is sold at the market"),
        lambda: other.add_moment("The hives stand behind the orchard"),
        lambda: other.release_memory(saved[1]),
    ]
    for change in changes:
        agent.search_memories("who is a beekeeper")
        change()
        warm = agent.search_memories("who is a beekeeper")
        assert warm["pending"] == 0
        assert warm == open_agent().search_memories("who is a beekeeper")
