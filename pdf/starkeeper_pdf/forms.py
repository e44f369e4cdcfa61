"""The fields of a fillable PDF. Each holds a Unicode value, which is drawn in our own fonts until it is edited."""

from typing import Any

from starkeeper_pdf.reportlab_internals import Entries, FormObjects
from starkeeper_pdf.shapes import Field
from starkeeper_pdf.text import clean, one_line

_MULTILINE = 1 << 12
_PRINTS = 4
_TITLE_HEIGHT = 28
_TYPED_STYLE = "(/Helv 0 Tf 0 g)"
"""Black Helvetica. A size of 0 tells the viewer to shrink what is typed until it fits."""
_QUADDING = {"left": 0, "centre": 1, "right": 2}


def _string(text: str) -> str:
    return f"<feff{text.encode('utf-16-be').hex()}>"


def _standard_font(name: str, **more: str) -> Entries:
    return {"Type": "/Font", "Subtype": "/Type1", "BaseFont": f"/{name}", **more}


def _may_wrap(field: Field) -> bool:
    """Whether typed text may wrap. That fits more in, but viewers use small type for it, so a title may not."""
    return len(field.shapes) > 1 or (field.align == "left" and field.box.height < _TITLE_HEIGHT)


class Form:
    def __init__(self, canvas: Any) -> None:
        self._objects = FormObjects(canvas)
        self._has_defaults = False
        self._on_page: list[dict[str, object]] = []
        self._uses: dict[str, int] = {}
        self._ticks: dict[tuple[float, float], Entries] = {}

    def add(self, field: Field, left: float, top: float, operators: str) -> None:
        """`left` and `top` are the origin of the field's coordinates on the page; `operators` draw its text."""
        box = field.box
        label = one_line(field.name).replace(".", "")
        self._uses[label] = use = self._uses.get(label, 0) + 1
        x, y = left + box.x, top - box.y - box.height
        entries: dict[str, object] = {
            "Type": "/Annot",
            "Subtype": "/Widget",
            "F": _PRINTS,
            "T": _string(label if use == 1 else f"{label} ({use})"),
            "TU": _string(label),
            "Rect": f"[{x:.2f} {y:.2f} {x + box.width:.2f} {y + box.height:.2f}]",
        }
        if isinstance(field.value, bool):
            state = "/Yes" if field.value else "/Off"
            entries |= {"FT": "/Btn", "V": state, "AS": state, "AP": self._tick(box.width, box.height)}
            entries |= {"DA": "(/ZaDb 0 Tf 0 g)", "MK": "<< /CA (8) >>"}
        else:
            drawn = f"q 1 0 0 -1 {-box.x:.2f} {box.y + box.height:.2f} cm {operators} Q" if operators else ""
            entries |= {
                "FT": "/Tx",
                "V": _string(clean(field.value)),
                "DA": _TYPED_STYLE,
                "Q": _QUADDING[field.align],
                "Ff": _MULTILINE if _may_wrap(field) else 0,
                "AP": f"<< /N {self._appearance(box.width, box.height, f'/Tx BMC {drawn} EMC')} >>",
            }
        self._on_page.append(entries)

    def finish_page(self) -> None:
        """Put the fields on the page that the canvas has just shown."""
        if not self._on_page:
            return
        self._objects.add_fields(self._on_page)
        self._on_page.clear()
        if not self._has_defaults:
            fonts = {
                "Helv": self._objects.add_dictionary(_standard_font("Helvetica", Encoding="/WinAnsiEncoding")),
                "ZaDb": self._objects.add_dictionary(_standard_font("ZapfDingbats")),
            }
            self._objects.set_defaults(_TYPED_STYLE, {"Font": fonts})
            self._has_defaults = True

    def _appearance(self, width: float, height: float, operators: str) -> str:
        """Return a reference to a field's picture. A viewer may redraw it in place, so text fields never share one."""
        entries = {
            "Type": "/XObject",
            "Subtype": "/Form",
            "BBox": f"[0 0 {width:.2f} {height:.2f}]",
            # If an empty field listed fonts here, Firefox would not look for the form's own.
            "Resources": {"Font": self._objects.page_fonts()} if " Tf" in operators else "<< >>",
        }
        return self._objects.add_stream(entries, operators)

    def _tick(self, width: float, height: float) -> Entries:
        if (width, height) not in self._ticks:
            right, top = f"{width - 2:.2f}", f"{height - 2:.2f}"
            cross = f"0 G 1.1 w 2 2 m {right} {top} l 2 {top} m {right} 2 l S"
            states = {"Yes": self._appearance(width, height, cross), "Off": self._appearance(width, height, " ")}
            self._ticks[width, height] = {"N": states}
        return self._ticks[width, height]
