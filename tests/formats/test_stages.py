from dataclasses import replace

from arena.config.stages import Stage
from tests.formats.event import Event, numbers, order, tables, won

GROUPS, KNOCKOUT = Stage(games=30, groups=2, advance=4), Stage("knockout", 30)


def groups(plan):
    return [numbers(place.bot for place in group.places) for group in plan.stages[0].groups]


def test_groups_are_seeded_back_and_forth_and_winners_meet_runners_up():
    event = Event(8, GROUPS, KNOCKOUT)
    event.play_round()
    assert groups(event.plan()) == [[1, 4, 5, 8], [2, 3, 6, 7]]
    assert tables(event.plan().matches) == [[1, 3], [2, 4]]
    plan = event.finish()
    assert order(plan)[:2] == [1, 2]
    assert [place.rank for place in plan.ranking] == [1, 2, 3, 3, 5, 6, 7, 8]
    assert [place.advanced for place in plan.stages[0].groups[0].places] == [True, True, False, False]


def test_bots_of_one_group_do_not_meet_in_the_first_round_of_a_knockout():
    event = Event(4, GROUPS, KNOCKOUT)
    lopsided, close = event.plan().matches
    event.results = {lopsided.key: won(29, 1), close.key: won(16, 14)}
    assert groups(event.plan()) == [[1, 4], [2, 3]]
    assert order(event.plan()) == [1, 2, 3, 4]
    assert tables(event.plan().matches) == [[1, 3], [2, 4]]


def test_a_world_championship():
    event = Event(72, Stage(games=3, groups=12, advance=32), Stage("knockout", 3))
    assert event.plan().expected_games == 3 * (12 * 15 + 31)
    event.play_round()
    group_of = {bot: at for at, group in enumerate(groups(event.plan())) for bot in group}
    assert all(group_of[one] != group_of[other] for one, other in tables(event.plan().matches))
    plan = event.finish()
    through = [[place.advanced for place in group.places] for group in plan.stages[0].groups]
    assert list(map(sum, zip(*through, strict=True))) == [12, 12, 8, 0, 0, 0]
    assert (len(plan.ranking), order(plan)[0], len(event.results)) == (72, 1, 211)


def test_a_late_entrant_joins_the_smallest_group_and_moves_nobody():
    event = Event(7, GROUPS, KNOCKOUT)
    event.play(event.plan().matches[0])
    event.enter("8")
    assert groups(event.finish()) == [[1, 4, 5, 8], [2, 3, 6, 7]]


def test_too_few_bots_make_fewer_groups():
    plan = Event(5, replace(GROUPS, groups=4), KNOCKOUT).plan()
    assert plan.notes == ("There are only enough bots for 2 groups, not 4.",)


def test_nobody_joins_once_the_second_stage_has_begun():
    event = Event(8, GROUPS, KNOCKOUT)
    event.play_round()
    matches = event.plan().matches
    event.enter("9")
    event.enter("1", version=2)
    assert event.plan().matches == matches
    assert "1@2, 9" in event.plan().notes[0]


def test_raising_games_ends_as_if_they_had_been_so_from_the_start():
    longer = (replace(GROUPS, games=60), replace(KNOCKOUT, games=60))
    event = Event(8, GROUPS, KNOCKOUT)
    event.finish()
    event.enter("9")
    event.ladder = replace(event.ladder, stages=longer)
    assert event.finish().stages == Event(8, *longer).finish().stages


def test_voided_games_reopen_their_stage_with_the_same_bots():
    event = Event(8, GROUPS, KNOCKOUT)
    end = event.finish()
    event.enter("9")
    event.results = {key: tally for key, tally in event.results.items() if ("4", 1) not in key.lineup}
    event.plan()
    assert tables(event.plan().matches) == [[1, 4], [4, 5], [4, 8]]
    assert event.finish().stages == end.stages


def test_changing_advance_draws_the_next_stage_again():
    event = Event(8, GROUPS, KNOCKOUT)
    event.finish()
    event.ladder = replace(event.ladder, stages=(replace(GROUPS, advance=8), KNOCKOUT))
    assert {match.key.stage for match in event.plan().matches} == {1}
    assert len(event.plan().matches) == 4
