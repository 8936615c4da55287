import re

import pytest

import puzzlecore
from puzzlecore import packing
from puzzlecore.core.registry import find_kind
from puzzlecore.packing import kinds

FLAT_GAMES = [name for name in kinds.names() if name not in ("packing", "soma", "iq-puzzler-pro-pyramid")]
MOVES = {"turned": "Turn", "flipped": "Flip", "otherFace": "Other face"}
DOMINOES = {"width": 4, "height": 2, "pieces": [{"abbreviation": "d", "copies": "any", "layout": [["##"]]}]}


def challenge(game):
    dated = {"date": "2026-01-25"} if game == "calendar" else {}
    return puzzlecore.generate(game, difficulty="starter", seed=1, **dated)


def presses_to(poses, wanted):
    ways = {0: []}
    while wanted not in ways:
        reached = {poses[pose][move]: [*way, name] for pose, way in ways.items() for move, name in MOVES.items()}
        reached.pop(None, None)
        assert reached.keys() - ways.keys()
        ways = reached | ways
    return ways[wanted]


def take(player, data, slot):
    """Pick a placement's piece and bring it into its pose. Gives its name, and the point to hold it over."""
    number, pose, spot = map(int, slot.split("/"))
    piece = data["pieces"][number]
    player.press(piece["name"], *presses_to(piece["poses"], pose))
    grip, anchor = piece["poses"][pose]["grip"], piece["poses"][pose]["anchor"]["centre"]
    return piece["name"], [g - a + c for g, a, c in zip(grip, anchor, data["spots"][spot]["centre"], strict=True)]


@pytest.mark.parametrize("game", FLAT_GAMES)
def test_a_challenge_is_played_to_the_finish(play, game):
    player = play(challenge(game), phone=FLAT_GAMES.index(game) % 2 == 1)
    data, start = player.data, player.drawing
    for _ in range(12):  # until some piece goes down, wherever it happens to fit
        player.keys("n", "t", "Space")
        if player.drawing != start:
            break
    assert player.drawing != start
    player.press("Undo")
    player.reload()
    assert player.drawing == start
    for slot in data["guide"]["answers"][0]:
        assert not player.solved
        player.tap_point(take(player, data, slot)[1])
    assert player.solved
    assert player.fits_the_screen
    player.reload()
    assert player.solved
    player.press("Undo")
    assert not player.solved


@pytest.mark.parametrize(("game", "phone"), [("iqfit", True), ("iqlove", False)])
def test_pieces_are_dragged_on_and_off(play, game, phone):
    player = play(challenge(game), phone=phone)
    data, empty = player.data, player.drawing
    name, grip = take(player, data, next(iter(data["guide"]["answers"][0])))
    tray = player.button(name)
    x, y = player.on_screen(grip)
    player.drag(tray, (x + 30, y + 30), (x, y + 40 * phone))
    placed = player.drawing
    assert placed != empty
    player.drag((x, y), (x + 30, y + 30), tray)
    assert player.drawing == empty
    player.keys("Control+z")
    assert player.drawing == placed
    assert len(player.finish_by_hints()) == len(data["pieces"]) - 1


@pytest.mark.parametrize("game", ["iqfit", "iqlove"])
def test_the_page_offers_the_placements_that_the_library_does(play, game):
    puzzle = challenge(game)
    player = play(puzzle)
    offered = player.page.evaluate(
        """(play) => {
            const spotAt = new Map(play.spots.map(({ point }, number) => [String(point), number]));
            return play.pieces.flatMap(({ poses }, piece) =>
                poses.flatMap((_, pose) => modules.pieces.placementsOf(play, piece, pose, spotAt))).length;
        }""",
        player.data,
    )
    assert offered == len(puzzle._search_from(puzzle._placed).task.fitting_rows())


def test_a_hint_takes_off_a_piece_that_is_wrong_and_then_places_the_rest(play):
    puzzle = challenge("iqfit")
    player = play(puzzle)
    player.keys("n", "Space")
    player.reload()
    said = player.finish_by_hints()
    assert said[0].startswith(f"Took back {player.data['pieces'][0]['name']}")
    assert said[1] == re.sub(r"row \d+, column \d+", "the ringed spot", puzzle.hint().message)


def test_a_piece_that_does_not_fit_stays_in_the_hand(play):
    player = play(packing.load_game(DOMINOES | {"height": 1}).puzzle())
    empty = player.drawing
    player.press("piece d", "Turn")
    player.tap((0, 0))
    assert (player.complains, player.drawing) == (True, empty)


def test_copies_are_placed_by_keys_in_any_valid_way(play):
    player = play(packing.load_game(DOMINOES).puzzle())
    player.keys("n", "Space", "n", "t", "ArrowRight", "Enter", "n", "Space")
    assert not player.solved
    player.keys("n", "t", "Space")
    assert player.solved


def test_on_an_empty_board_hints_build_on_the_players_first_piece(play):
    player = play(find_kind("iqfit").blank())
    assert not player.data["guide"]["exhaustive"]
    player.keys("n", "Space")
    assert len(player.finish_by_hints()) == 9
