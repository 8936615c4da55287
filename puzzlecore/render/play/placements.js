// Where pieces can lie. A placement's slot is "piece/pose/spot", and it `covers` some of the spots.

export const GIVEN = "given"; // the mark of a placement in a start that the player set up
export const LIFTED = "lifted"; // that of a doubtful placement, which lies on the board until it has this mark

const ON_THE_LINE = 0.01;
const keyOf = ([x, y]) => x * 65536 + y;

export class Placements {
  constructor(play) {
    this.play = play;
    this.spotAt = new Map(play.spots.map(({ point }, number) => [keyOf(point), number]));
    const optional = new Set(play.optional);
    this.needed = [...play.spots.keys()].filter((spot) => !optional.has(spot));
    this.byPose = play.pieces.map(() => []);
    this.bySlot = new Map();
  }

  /** Every way to lay one pose on the board as it starts, in reading order. */
  of(piece, pose) {
    if (!this.byPose[piece][pose]) {
      const anchors = this.play.pieces[piece].poses[pose].anchors ?? [...this.play.spots.keys()];
      const found = anchors.flatMap((spot) => this.laid(piece, pose, spot) ?? []);
      found.sort(({ grip: [x, y] }, { grip: [a, b] }) => (Math.abs(y - b) > 0.01 ? y - b : x - a));
      this.byPose[piece][pose] = found;
    }
    return this.byPose[piece][pose];
  }

  laid(piece, pose, spot) {
    const { anchor, points, grip } = this.play.pieces[piece].poses[pose];
    const { point, site, centre } = this.play.spots[spot];
    if (site !== anchor.site) return null;
    const slide = keyOf(point) - keyOf(anchor.point);
    const covers = points.map((each) => this.spotAt.get(keyOf(each) + slide));
    if (covers.includes(undefined)) return null;
    const shift = centre.map((value, axis) => value - anchor.centre[axis]);
    const moved = grip.map((value, axis) => value + shift[axis]);
    return { slot: `${piece}/${pose}/${spot}`, piece, pose, covers, shift, grip: moved };
  }

  /** The placement in this slot, or undefined if it names none. */
  at(slot) {
    if (!this.bySlot.has(slot)) {
      const [piece, pose] = String(slot).split("/").map(Number);
      const found = this.play.pieces[piece]?.poses[pose] ? this.of(piece, pose) : [];
      this.bySlot.set(
        slot,
        found.find((each) => each.slot === slot),
      );
    }
    return this.bySlot.get(slot);
  }

  /** The marks that take a placement off the board. */
  lifting({ slot }) {
    return { [slot]: this.play.doubtful.includes(slot) ? LIFTED : "" };
  }

  spotUnder([x, y]) {
    const spot = this.play.spots.findIndex(({ site, centre }) =>
      this.play.faces[site].every(([a, b], index, corners) => {
        const [c, d] = corners.at(index - 1);
        return (a - c) * (y - centre[1] - d) - (b - d) * (x - centre[0] - c) > -ON_THE_LINE;
      }),
    );
    return spot < 0 ? undefined : spot;
  }

  /** For each piece, the copies that are `left` once these are placed, and how many of them are `owed`. */
  stock(placed) {
    const used = this.play.pieces.map(() => 0);
    for (const { piece } of placed) used[piece] += 1;
    return this.play.pieces.map(({ copies, owed }, piece) => ({
      left: (copies ?? Number.POSITIVE_INFINITY) - used[piece],
      owed: Math.max(0, owed - used[piece]),
    }));
  }

  /** How many pieces must still be placed, and how many spots covered. */
  toDo(placed) {
    const taken = new Set(placed.flatMap((each) => each.covers));
    const owed = this.stock(placed).reduce((sum, each) => sum + each.owed, 0);
    return { owed, bare: this.needed.filter((spot) => !taken.has(spot)).length };
  }
}
