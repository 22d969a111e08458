"""A review as a notebook shows it."""

from html import escape

import ipywidgets as widgets

from klondike.frontends.app.review import Review


def review_panel(review: Review) -> widgets.VBox:
    """The verdict, the last winnable position with its line, and a button to play on from it."""
    verdict = widgets.HTML(f"<strong>{escape(str(review))}</strong>")
    if not review.winning_line:
        return widgets.VBox([verdict])
    line = f"<details><summary>The winning line</summary>{' '.join(review.winning_line)}</details>"
    button = widgets.Button(description="Try again from here", button_style="success")
    panel = widgets.VBox([verdict, widgets.HTML(review.position._repr_svg_() + line), button])

    def retry(_: object) -> None:
        from klondike.frontends.jupyter.table_widget import Table

        game = review.retry()
        panel.children = [verdict, Table(game._library, game)]

    button.on_click(retry)
    return panel
