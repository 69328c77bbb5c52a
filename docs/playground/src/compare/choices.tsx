import type { JSX } from "preact";

import type { TabProps } from "../puzzle/subject";
import { Chip } from "../ui/controls";
import { algorithmName, capitalised, heuristicName } from "./names";
import type { Offer } from "./strategies";

/** A tick for each algorithm and heuristic. */
export function Choices({ subject, state, update, offer }: TabProps & { offer: Offer }): JSX.Element {
  const groups = [
    { key: "algorithms", legend: "Algorithms", nameOf: algorithmName },
    {
      key: "heuristics",
      legend: "Heuristics",
      nameOf: (name: string) => capitalised(heuristicName(name, subject.puzzle)),
    },
  ] as const;
  return (
    <>
      {groups.map(({ key, legend, nameOf }) => {
        const chosen = state[key].split(",").filter(Boolean);
        const toggle = (name: string) => (checked: boolean) =>
          update({ [key]: (checked ? [...chosen, name] : chosen.filter((other) => other !== name)).join() });
        return (
          <fieldset key={key} class="chips">
            <legend>{legend}</legend>
            {offer[key].map(({ name }) => (
              <Chip key={name} checked={chosen.includes(name)} onChange={toggle(name)}>
                {nameOf(name)}
              </Chip>
            ))}
          </fieldset>
        );
      })}
      <details class="more">
        <summary>What the names mean</summary>
        <dl class="glossary">
          {groups.flatMap(({ key, nameOf }) =>
            offer[key]
              .filter(({ name }) => name !== "auto")
              .map(({ name, description }) => (
                <div key={name}>
                  <dt>
                    {nameOf(name)} (<code>{name}</code>)
                  </dt>
                  <dd>{description}</dd>
                </div>
              )),
          )}
        </dl>
      </details>
    </>
  );
}
