"""Orders in which to fill a board. In each, a place has two neighbouring sides settled when its turn comes."""

from __future__ import annotations

from array import array


def growing_squares(width: int, height: int) -> array[int]:
    """From one corner outwards. A wrong piece soon meets its neighbours, which suits a puzzle with one answer."""
    order = array("i")
    for reach in range(max(width, height)):
        if reach < width:
            order.extend(range(reach, min(reach, height) * width, width))
        if reach < height:
            order.extend(range(reach * width, reach * width + min(reach + 1, width)))
    return order


def closing_in(width: int, height: int) -> array[int]:
    """Round the edge and then inwards, keeping the hole square, so that the last pieces have least to match."""
    order = array("i")
    top, left, bottom, right = 0, 0, height - 1, width - 1
    # A long board is first worked down from one end, or its whole edge would be laid before any colour was used up.
    while right - left > 2 * height:
        order.extend(range(left, width * height, width))
        left += 1
    while bottom - top > 2 * width:
        order.extend(range(top * width, top * width + width))
        top += 1
    side = 0
    while top <= bottom and left <= right:
        spare = (right - left) - (bottom - top)
        if side < 4 or (spare <= 1 if side % 2 == 0 else spare >= -1):
            if side % 4 == 0:
                order.extend(range(top * width + left, top * width + right + 1))
                top += 1
            elif side % 4 == 1:
                order.extend(range(top * width + right, bottom * width + right + 1, width))
                right -= 1
            elif side % 4 == 2:
                order.extend(range(bottom * width + right, bottom * width + left - 1, -1))
                bottom -= 1
            else:
                order.extend(range(bottom * width + left, top * width + left - 1, -width))
                left += 1
        side += 1
    return order
