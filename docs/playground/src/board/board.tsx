import "./board.css";

import type { ComponentChildren, JSX } from "preact";
import { useId } from "preact/hooks";
import type { Cell } from "slidewise";

import { Body } from "./body";
import { describe } from "./describe";
import { exits, type Floor } from "./floor";
import { outline, UNIT } from "./outline";
import { allCells, type Piece, placeName, sameCell, type Scene } from "./scene";
import { Arrow, ExitSign, front, Tag } from "./signs";
import { useKeys } from "./use-keys";

/** The width of the tray around the cells. */
export const FRAME = 20;

export interface Handlers {
  onPointerDown(event: PointerEvent): void;
  onKeyDown(event: KeyboardEvent): void;
}

export interface Marks {
  /** Pieces to point out, and the way in which they are to set off. */
  marked?: Piece[];
  towards?: Cell;
  /** Where pieces are about to go. */
  ghosts?: Piece[];
  /** Pieces that are done with. */
  dimmed?: Piece[];
  /** Whether the goal has just been reached. */
  isWon?: boolean;
}

interface Props extends Marks {
  scene: Scene;
  label: string;
  /** The address of a picture to cut into the numbered tiles. */
  picture?: string;
  /** Makes the pieces buttons. */
  handlers?(piece: Piece): Handlers;
  /** Pieces that a finger holds between two cells. */
  held?: { pieces: Piece[]; by: Cell };
  /** What is drawn above the pieces. */
  children?: ComponentChildren;
}

export function Board({ scene, label, picture, handlers, held, children, ...marks }: Props): JSX.Element {
  const { marked = [], towards, ghosts = [], dimmed = [], isWon } = marks;
  const { rows, cols, walls, gates, targets, exit } = scene;
  const pieces = useKeys(scene.pieces);
  const id = useId();
  const [width, height] = [cols * UNIT + 2 * FRAME, rows * UNIT + 2 * FRAME];
  const form = scene.floor?.form ?? "square";
  const floor =
    scene.floor?.spots.map(({ at }) => at) ??
    allCells(rows, cols).filter((cell) => !walls.some((wall) => sameCell(wall, cell)));
  const dots = floor.map(({ row, col }) => `M${(col + 0.5) * UNIT} ${(row + 0.5) * UNIT}h.1`);
  const stripes = gates.map(
    ({ row, col }) => `M${col * UNIT + 20} ${row * UNIT + 50}l30-30m-30 60l60-60m-30 60l30-30`,
  );
  const markedCells = marked.flatMap(({ cells }) => cells);

  function draw([key, piece]: [string, Piece]): JSX.Element {
    const [at] = piece.cells;
    const isAmong = (some: Piece[] = []): boolean => some.some(({ cells }) => sameCell(cells[0], at));
    const looks = {
      piece: true,
      marked: isAmong(marked),
      dimmed: isAmong(dimmed),
      held: isAmong(held?.pieces),
    };
    const drivesOut = isWon && isAmong(targets) ? exit?.towards : undefined;
    const by = (looks.held ? held?.by : drivesOut) ?? { row: 0, col: 0 };
    const transform = `translate(${(at.col + by.col) * UNIT}px, ${(at.row + by.row) * UNIT}px)`;
    const name = `${piece.name}, ${placeName(scene, at)}`;
    return (
      <g
        key={key}
        class={Object.entries(looks)
          .flatMap(([look, has]) => (has ? look : []))
          .join(" ")}
        style={{ "--colour": piece.colour, transform }}
        {...(handlers && { ...handlers(piece), role: "button", tabindex: 0, "aria-label": name })}
      >
        <Body piece={piece} form={form} pictureId={picture && id} />
      </g>
    );
  }

  return (
    <svg
      class={isWon ? "board won" : "board"}
      style={{ "--aspect": width / height, "--cols": cols }}
      viewBox={`${-FRAME} ${-FRAME} ${width} ${height}`}
      role={handlers ? "group" : "img"}
      aria-label={handlers ? label : `${label}: ${describe(scene)}`}
    >
      {picture && (
        <defs>
          <image
            id={id}
            href={picture}
            width={cols * UNIT}
            height={rows * UNIT}
            preserveAspectRatio="xMidYMid slice"
          />
        </defs>
      )}
      <rect class="tray" x={-FRAME} y={-FRAME} width={width} height={height} rx="34" />
      {scene.floor && <path class="links" d={links(scene.floor)} />}
      <path class="well" d={outline(form, floor, -4)} />
      <path class="dots" d={dots.join("")} />
      {targets.map(({ cells, colour }, index) => (
        <path key={index} class="target" style={{ "--colour": colour }} d={outline(form, cells, 0)} />
      ))}
      {exit && <ExitSign {...exit} />}
      <path class="gates" d={stripes.join("")} />
      <path class="ghost" d={ghosts.map(({ cells }) => outline(form, cells, 10)).join("")} />
      {pieces.map(draw)}
      {targets.length > 1 && targets.map((target, index) => <Tag key={index} {...target} />)}
      {towards && marked.length > 0 && (
        <Arrow at={front(markedCells, towards)} towards={towards} ahead={0.56} />
      )}
      {isWon && picture && <use class="whole" href={`#${id}`} />}
      {children}
    </svg>
  );
}

/** Half of each edge from either end. It shows between discs, and as a notch in the frame of a torus. */
function links(floor: Floor): string {
  const halves = floor.spots.flatMap((from) =>
    exits(floor, from).map(
      ({ towards }) =>
        `M${(from.x + 0.5) * UNIT} ${(from.y + 0.5) * UNIT}l${(towards.col * UNIT) / 2} ${(towards.row * UNIT) / 2}`,
    ),
  );
  return halves.join("");
}
