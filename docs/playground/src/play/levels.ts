// The levels of each game, and which of them have been won in this browser.

import { stored } from "../ui/storage";

export const DIFFICULTIES = ["Easy", "Medium", "Hard", "Expert"];
const PER_DIFFICULTY = 4;

/** For each level in turn: its title, and the fewest moves that it is to take. Longer ones take too long to make. */
export const GAMES = {
  "rush-hour": {
    name: "Rush Hour",
    titles:
      "Sunday drive,Side street,School run,Corner shop,Market day,High street,Roadworks,Ring road," +
      "Match day,Ferry queue,Bottleneck,Tailback,Friday at five,Bumper to bumper,Standstill,Gridlock",
    moves: [4, 5, 6, 8, 10, 11, 12, 14, 16, 17, 18, 20, 22, 23, 24, 26],
  },
  klotski: {
    name: "Klotski",
    titles:
      "Open gate,Small steps,Elbow room,Side door,Courtyard,Two guards,Narrow pass,Detour," +
      "Outer wall,Night watch,Ambush,Long march,Inner keep,Siege,Labyrinth,Last stand",
    moves: [4, 6, 8, 10, 13, 15, 17, 19, 22, 24, 26, 28, 31, 34, 37, 40],
  },
  tiles: {
    name: "Numbers",
    titles:
      "Warm-up,Round the corner,Changing places,Merry-go-round,Loose ends,Crossed wires,Topsy-turvy,Eight in a knot," +
      "A larger board,Stray sheep,Long way home,Muddle,Tangle,Shipwreck,Whirlwind,Fifteen in a knot",
    moves: [4, 6, 8, 10, 14, 18, 22, 26, 16, 20, 24, 28, 32, 36, 40, 44],
  },
};
export type GameName = keyof typeof GAMES;

export interface Level {
  /** Such as `klotski-3`. */
  id: string;
  game: GameName;
  /** From 1. It is also the seed, so everybody gets the same level. */
  number: number;
  title: string;
  difficulty: string;
  caption: string;
  moves: number;
}

export function levelsOf(game: GameName): Level[] {
  const titles = GAMES[game].titles.split(",");
  return GAMES[game].moves.map((moves, index) => {
    const [number, difficulty = ""] = [index + 1, DIFFICULTIES[Math.floor(index / PER_DIFFICULTY)]];
    const caption = `Level ${number} · ${difficulty}`;
    return { id: `${game}-${number}`, game, number, title: titles[index] ?? "", difficulty, caption, moves };
  });
}

export function levelOf(id: string): Level | undefined {
  return (Object.keys(GAMES) as GameName[]).flatMap(levelsOf).find((level) => level.id === id);
}

export function nextLevel({ game, number }: Level): Level | undefined {
  return levelsOf(game)[number];
}

/** Whether a level has been won, and if so whether in the fewest moves. */
export function prizeOf({ id }: Level): string | undefined {
  return stored((storage) => storage.getItem(`slidewise level ${id}`), "browser") ?? undefined;
}

export function recordWin(level: Level, isFewest: boolean): void {
  const prize = isFewest || prizeOf(level) === "perfect" ? "perfect" : "won";
  stored((storage) => storage.setItem(`slidewise level ${level.id}`, prize), "browser");
}
