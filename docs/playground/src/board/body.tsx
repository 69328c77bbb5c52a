import type { JSX } from "preact";

import { type Form, middle, outline, UNIT } from "./outline";
import type { Piece } from "./scene";

/** A piece, drawn from its first cell. */
export function Body({
  piece: { cells, face, home },
  form,
  pictureId,
}: {
  piece: Piece;
  form: Form;
  pictureId?: string;
}): JSX.Element {
  const [origin] = cells;
  const [shape, inner] = [5, 14].map((inset) => outline(form, cells, inset, origin));
  const centre = middle(cells);
  return (
    <>
      <path class="ring" d={outline(form, cells, -2, origin)} />
      {pictureId && home ? (
        <>
          <svg
            x="2"
            y="2"
            width="96"
            height="96"
            viewBox={`${home.col * UNIT + 2} ${home.row * UNIT + 2} 96 96`}
          >
            <use href={`#${pictureId}`} />
          </svg>
          <path class="focus" d={inner} />
          <text class="corner" x="9" y="22">
            {face}
          </text>
        </>
      ) : (
        <>
          <path class="side" d={shape} transform="translate(0 3)" />
          <path class="top" d={shape} transform="translate(0 -3)" />
          <path class="focus covering" d={inner} transform="translate(0 -3)" />
          <text
            x={(centre.col - origin.col + 0.5) * UNIT}
            y={(centre.row - origin.row + 0.6) * UNIT}
            font-size={face.length > 2 ? Math.min(31, 125 / face.length) : 40}
          >
            {face}
          </text>
        </>
      )}
    </>
  );
}
