import hashlib

import pytest

from arena.config.settings import Limits, Settings
from arena.errors import InputError
from arena.store.running import RunProgress
from arena.store.store import Store
from arena_sdk import Rules


def test_other_settings_or_another_seed_start_a_season_and_the_old_ones_return(store):
    slow = Settings(limits=Limits(move_time=1))
    terms = [(Settings(), None), (slow, None), (Settings(), "7"), (Settings(), None)]

    assert [store.seasons.begin(*each).number for each in terms] == [1, 2, 3, 1]
    assert store.seasons.numbered(2).settings == slow


def test_a_theme_changes_within_a_season(store):
    store.seasons.begin(Settings(), None)
    season = store.seasons.begin(Settings(Rules.preset("cars")), None)
    assert (season.number, season.settings.rules.theme) == (1, "cars")


def test_the_seed_is_committed_to_before_the_first_run(ladder):
    with Store.for_reading(ladder) as missing:
        assert missing.seasons.coming_seed_hash(None) is None
    with Store.for_writing(ladder) as store:
        promised = store.seasons.coming_seed_hash(None)
        season = store.seasons.begin(Settings(), None)

    assert len(bytes.fromhex(season.seed)) == 32
    assert promised == season.seed_hash == hashlib.sha256(season.seed.encode()).hexdigest()


def test_one_run_at_a_time_and_others_see_its_progress(ladder, store):
    with Store.for_writing(ladder) as other:
        with store.running.lock():
            store.running.publish(RunProgress(done=7))
            assert other.running.progress().done == 7
            with pytest.raises(InputError, match="already running"), other.running.lock():
                pass
        assert other.running.progress() is None
