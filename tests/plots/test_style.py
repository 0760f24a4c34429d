import base64
import io

from matplotlib.image import imread

from course_utils.plots import PALETTE, group_colours, new_figure, png, show


def test_a_known_group_keeps_its_colour_and_no_other_takes_it():
    alone, among = group_colours(["White"]), group_colours(["rural", "white", "urban"])
    assert among["white"] == alone["White"] == PALETTE[0]
    assert len(set(among.values())) == 3


def test_a_picture_has_the_figures_size_and_no_version_stamp():
    picture = png(new_figure(size=(3, 2))[0])
    assert imread(io.BytesIO(picture)).shape[:2] == (200, 300)
    assert b"matplotlib" not in picture.lower()


def test_a_shown_figure_carries_its_alt_text_in_every_form(monkeypatch):
    shown = {}
    monkeypatch.setattr(
        "IPython.display.display", lambda data, **how: shown.update(data | how)
    )
    figure, _ = new_figure(size=(3, 2))
    show(figure, alt='A "flat" line')
    assert shown["text/plain"] == 'A "flat" line'
    assert shown["metadata"]["image/png"]["alt"] == 'A "flat" line'
    assert (
        'alt="A &quot;flat&quot; line" width="300" height="200"' in shown["text/html"]
    )
    assert base64.b64encode(shown["image/png"]).decode() in shown["text/html"]
