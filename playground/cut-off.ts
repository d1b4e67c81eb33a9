import { byId, say, setUsable } from "./dom.js";

/** The slider. Until it is moved, it follows the model's own cut-off. */
export class CutOff {
  /** What the user set. */
  chosen: number | undefined;
  #own: number | undefined;
  readonly #slider = byId<HTMLInputElement>("cut-off");

  constructor(onChange: () => void) {
    const choose = (value: number | undefined): void => {
      if (value === this.chosen) return;
      this.chosen = value;
      this.#show();
      onChange();
    };
    this.#slider.oninput = () => choose(this.#slider.valueAsNumber / 100);
    byId("reset").onclick = () => choose(undefined);
    this.#show();
  }

  setOwn(value: number): void {
    this.#own = value;
    this.#show();
  }

  #show(): void {
    setUsable("reset", this.chosen !== undefined);
    const value = this.chosen ?? this.#own;
    const words = value === undefined ? "" : `${Math.round(100 * value)}%`;
    this.#slider.valueAsNumber = Math.round(100 * (value ?? 0.5));
    this.#slider.ariaValueText = words;
    say("cut-off-value", words);
    byId("readings").style.setProperty("--cut-off", words);
  }
}
