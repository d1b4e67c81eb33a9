const MOST_STEPS = 200;

/** The states before and after the present one. */
export class History<State> {
  #past: State[] = [];
  #future: State[] = [];

  constructor(public present: State) {}

  get canUndo(): boolean {
    return this.#past.length > 0;
  }

  /** A state that `continues` the present one is undone together with it. */
  add(state: State, continues: boolean): void {
    if (!continues) this.#past = [...this.#past, this.present].slice(-MOST_STEPS);
    this.#future = [];
    this.present = state;
  }

  undo(): void {
    this.#move(this.#past, this.#future);
  }

  redo(): void {
    this.#move(this.#future, this.#past);
  }

  #move(from: State[], to: State[]): void {
    const state = from.pop();
    if (!state) return;
    to.push(this.present);
    this.present = state;
  }
}
