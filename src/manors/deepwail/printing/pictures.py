"""The game's SVG pictures as PDF vectors, and a deck's own as JPEG. Each is stored only once."""

import io
import re
from dataclasses import dataclass
from functools import cache
from xml.etree import ElementTree

from fontTools.pens.basePen import BasePen
from fontTools.svgLib.path import parse_path
from PIL import Image, ImageFilter, ImageOps
from reportlab.lib.colors import HexColor
from reportlab.lib.utils import ImageReader
from reportlab.pdfbase.pdfdoc import PDFDictionary, PDFResourceDictionary
from reportlab.pdfgen.canvas import Canvas
from reportlab.pdfgen.pathobject import PDFPathObject

from manors.deepwail import art

_INITIAL_STYLE = {
    "fill": "#000000",
    "fill-opacity": "1",
    "stroke": "none",
    "stroke-opacity": "1",
    "stroke-width": "1",
    "stroke-linecap": "butt",
    "stroke-linejoin": "miter",
}
_NON_ZERO_WINDING = 1
_CAPS = ("butt", "round", "square")
_JOINS = ("miter", "round", "bevel")
_OUTLINE = {"fill": "#ffffff", "stroke": "#8a8490", "stroke-width": "0.55", "stroke-opacity": "1"}

Point = tuple[float, float]
Style = dict[str, str]


@dataclass(frozen=True, slots=True)
class Rectangle:
    """From its bottom left corner, in points."""

    x: float
    y: float
    width: float
    height: float

    def inset(self, margin: float) -> "Rectangle":
        return Rectangle(self.x + margin, self.y + margin, self.width - 2 * margin, self.height - 2 * margin)

    @property
    def top(self) -> float:
        return self.y + self.height

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def centre(self) -> Point:
        return self.x + self.width / 2, self.y + self.height / 2


def draw_picture(canvas: Canvas, name: str, box: Rectangle, *, outlines: bool) -> None:
    """Fill the box, cropping evenly. `outlines` draws it like a page of a colouring book."""
    root = _document(name)
    width, height = map(float, root.attrib["viewBox"].split()[2:])
    if not canvas.hasForm(name):
        _Drawing(canvas, outlines).store(name, root, width, height)
    _cover(canvas, name, width, height, box)


def draw_own_picture(canvas: Canvas, name: str, picture: bytes, box: Rectangle, *, outlines: bool) -> None:
    image = Image.open(io.BytesIO(picture), formats=["WEBP"])
    if not canvas.hasForm(name):
        jpeg = io.BytesIO()
        (_traced(image) if outlines else image).save(jpeg, "JPEG", quality=92, subsampling=0)
        canvas.beginForm(name, 0, 0, *image.size)
        canvas.transform(1, 0, 0, -1, 0, image.height)  # Like an SVG, it counts from the top.
        canvas.drawImage(ImageReader(jpeg), 0, 0, *image.size)
        canvas.endForm()
    _cover(canvas, name, *image.size, box)


def _traced(image: Image.Image) -> Image.Image:
    """Its edges, dark on white."""
    edges = image.convert("L").filter(ImageFilter.GaussianBlur(1.5)).filter(ImageFilter.CONTOUR)
    return ImageOps.autocontrast(ImageOps.crop(edges, 1) if min(edges.size) > 2 else edges, (1, 0))


def resolution(picture: bytes, box: Rectangle) -> float:
    """In dots per inch, when it fills the box."""
    width, height = Image.open(io.BytesIO(picture), formats=["WEBP"]).size
    return 72 * min(width / box.width, height / box.height)


def _cover(canvas: Canvas, name: str, width: float, height: float, box: Rectangle) -> None:
    canvas.saveState()
    crop = canvas.beginPath()
    crop.rect(box.x, box.y, box.width, box.height)
    canvas.clipPath(crop, stroke=0)
    scale = max(box.width / width, box.height / height)
    canvas.translate(*box.centre)
    canvas.scale(scale, -scale)
    canvas.translate(-width / 2, -height / 2)
    canvas.doForm(name)
    canvas.restoreState()


@cache
def _document(name: str) -> ElementTree.Element:
    return ElementTree.parse(art.path(name)).getroot()


class _Drawing:
    def __init__(self, canvas: Canvas, outlines: bool) -> None:
        self._canvas = canvas
        self._outlines = outlines
        self._opacities: dict[str, PDFDictionary] = {}

    def store(self, name: str, root: ElementTree.Element, width: float, height: float) -> None:
        self._canvas.beginForm(name, 0, 0, width, height)
        self._draw(root, _INITIAL_STYLE)
        # ReportLab leaves a form's opacities out of its resources, so they are listed here.
        resources = PDFResourceDictionary()
        resources.basicFonts()
        resources.ExtGState = self._opacities  # type: ignore[attr-defined]
        self._canvas.endForm(Resources=resources)

    def _draw(self, element: ElementTree.Element, inherited: Style) -> None:
        style = {key: element.get(key, value) for key, value in inherited.items()}
        tag = element.tag.rpartition("}")[2]
        self._canvas.saveState()
        _transform(self._canvas, element.get("transform", ""))
        if tag in ("svg", "g"):
            for child in element:
                self._draw(child, style)
        elif shown := (_outlined(style) if self._outlines else style):
            self._paint(_shape(tag, element.attrib), shown)
        self._canvas.restoreState()

    def _paint(self, path: PDFPathObject, style: Style) -> None:
        canvas = self._canvas
        filled, stroked = style["fill"] != "none", style["stroke"] != "none"
        if filled:
            canvas.setFillColor(HexColor(style["fill"]))
        if stroked:
            canvas.setStrokeColor(HexColor(style["stroke"]))
            canvas.setLineWidth(float(style["stroke-width"]))
            canvas.setLineCap(_CAPS.index(style["stroke-linecap"]))
            canvas.setLineJoin(_JOINS.index(style["stroke-linejoin"]))
        fill, stroke = float(style["fill-opacity"]), float(style["stroke-opacity"])
        if min(fill, stroke) < 1:
            name = f"Opacity{fill}-{stroke}"
            self._opacities[name] = PDFDictionary({"ca": fill, "CA": stroke})
            canvas.addLiteral(f"/{name} gs")
        canvas.drawPath(path, stroke=int(stroked), fill=int(filled), fillMode=_NON_ZERO_WINDING)


def _outlined(style: Style) -> Style | None:
    """Glows and shadows are left out."""
    if style["fill"] == "none":
        return style | _OUTLINE | {"fill": "none"} if float(style["stroke-opacity"]) == 1 else None
    return style | _OUTLINE if float(style["fill-opacity"]) == 1 else None


def _transform(canvas: Canvas, transform: str) -> None:
    for action, written in re.findall(r"(\w+)\(([^)]*)\)", transform):
        match action, [float(number) for number in written.replace(",", " ").split()]:
            case "translate", [x, *y]:
                canvas.translate(x, y[0] if y else 0)
            case "scale", [x, *y]:
                canvas.scale(x, y[0] if y else x)
            case "rotate", [angle, *centre]:
                x, down = centre or (0, 0)
                canvas.translate(x, down)
                canvas.rotate(angle)
                canvas.translate(-x, -down)
            case _:
                raise NotImplementedError(f"The transform {action} cannot be printed.")


def _shape(tag: str, attributes: dict[str, str]) -> PDFPathObject:
    def numbers(*names: str) -> list[float]:
        return [float(attributes.get(name, 0)) for name in names]

    path = PDFPathObject()
    if tag == "path":
        parse_path(attributes["d"], _Pen(path))
    elif tag == "rect":
        x, y, width, height, radius = numbers("x", "y", "width", "height", "rx")
        path.roundRect(x, y, width, height, min(radius, width / 2, height / 2))
    elif tag in ("circle", "ellipse"):
        x, y, across, down = numbers("cx", "cy", *(("r", "r") if tag == "circle" else ("rx", "ry")))
        path.ellipse(x - across, y - down, 2 * across, 2 * down)
        path.close()
    else:
        raise NotImplementedError(f"The element {tag} cannot be printed.")
    return path


class _Pen(BasePen):  # type: ignore[misc]
    """fontTools reads a path's commands, and turns each into these four."""

    def __init__(self, path: PDFPathObject) -> None:
        super().__init__()
        self._path = path

    def _moveTo(self, point: Point) -> None:
        self._path.moveTo(*point)

    def _lineTo(self, point: Point) -> None:
        self._path.lineTo(*point)

    def _curveToOne(self, first: Point, second: Point, end: Point) -> None:
        self._path.curveTo(*first, *second, *end)

    def _closePath(self) -> None:
        self._path.close()
