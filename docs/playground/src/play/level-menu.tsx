import type { JSX } from "preact";

import type { Address } from "../history";
import { Chips, Problem } from "../ui/controls";
import { Dialog } from "../ui/dialog";
import { DIFFICULTIES, type GameName, GAMES, type Level, levelsOf, prizeOf } from "./levels";
import { useLevelMaker } from "./use-level-maker";

export function LevelMenu(address: Address): JSX.Element {
  const { state, update, go, back } = address;
  const game = (Object.hasOwn(GAMES, state.levels) ? state.levels : "rush-hour") as GameName;
  const maker = useLevelMaker(address);
  return (
    <Dialog
      title={maker.running ? "Making the level…" : "Choose a level"}
      onClose={() => go({ levels: "" })}
      onBack={back}
    >
      <Chips
        label="Game"
        value={game}
        options={Object.entries(GAMES).map(([id, { name }]) => [id, name])}
        onChange={(levels) => update({ levels })}
      />
      <Problem message={maker.error} />
      <div class="levels" aria-busy={maker.running}>
        {DIFFICULTIES.map((difficulty) => {
          const levels = levelsOf(game).filter((level) => level.difficulty === difficulty);
          return (
            <section key={difficulty} aria-label={difficulty}>
              <h3>{difficulty}</h3>
              <ol>
                {levels.map((level) => (
                  <Entry key={level.id} level={level} onChoose={() => maker.open(level)} />
                ))}
              </ol>
            </section>
          );
        })}
      </div>
    </Dialog>
  );
}

function Entry({ level, onChoose }: { level: Level; onChoose(): void }): JSX.Element {
  const prize = prizeOf(level);
  const [sign, words] = prize === "perfect" ? ["★", "won in the fewest moves"] : ["✓", "won"];
  return (
    <li>
      <button class="button" onClick={onChoose}>
        <span class="number">{level.number}</span> {level.title}
        {prize && (
          <span class="prize" role="img" aria-label={words} title={words}>
            {sign}
          </span>
        )}
      </button>
    </li>
  );
}
