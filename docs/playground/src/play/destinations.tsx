import type { JSX } from "preact";

import { outline } from "../board/outline";
import { type Piece, placeName, sameCell, type Scene } from "../board/scene";
import { Arrow, front } from "../board/signs";
import { pieceAt, type Way } from "./ways";

interface Props {
  scene: Scene;
  piece: Piece;
  ways: Way[];
  onChoose(way: Way): void;
}

/** Buttons on the board, on the cells that a piece could move into. */
export function Destinations({ scene, piece, ways, onChoose }: Props): JSX.Element {
  return (
    <g role="group" aria-label="Where to?">
      {ways.map((way, index) => {
        const covered = pieceAt(way.scene, way.to)?.cells ?? [];
        const cells = covered.filter((cell) => !piece.cells.some((own) => sameCell(cell, own)));
        return (
          <g
            key={index}
            class="destination"
            role="button"
            tabindex={0}
            aria-label={`To ${placeName(scene, way.to)}`}
            onClick={() => onChoose(way)}
            onKeyDown={(event) =>
              ["Enter", " "].includes(event.key) && (event.preventDefault(), onChoose(way))
            }
          >
            <path d={outline(scene.floor?.form ?? "square", cells, 6)} />
            <Arrow at={front(cells, way.towards)} towards={way.towards} />
          </g>
        );
      })}
    </g>
  );
}
