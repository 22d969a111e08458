"""`export --html`. The page itself is tested in a browser, with the viewer."""

from klondike.frontends.table.viewer.page import game_page


def test_the_page_is_written_whole_and_in_utf_8_whatever_the_console(library, cli):
    library.player = "Zoë 李"
    game = library.new_game(3, 3, passes=3)
    game.play("AD-F draw")
    done = cli("export", "last", "--html", env={"PYTHONIOENCODING": "ascii"})
    assert done.returncode == 0
    assert done.stdout == game_page(game)
    assert done.stdout.lower().startswith("<!doctype html>")
