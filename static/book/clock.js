// This phone's time, and what a player has said about it when the computer's was days apart.
import { DAY } from "../scoring/calendar.js";

/** @import { JsonStorage } from "./storage.js" */

export class Clock {
  /** How far the computer was ahead when it last replied. */
  #computerAhead = 0;

  /**
   * @param {JsonStorage} storage
   * @param {() => number} phoneTime
   */
  constructor(storage, phoneTime) {
    this.storage = storage;
    this.phoneTime = phoneTime;
  }

  /**
   * `correction` is added to the phone's time. `computerError` has been put down to the computer.
   * @returns {{ correction: number, computerError: number }}
   */
  get #ruling() {
    return { correction: 0, computerError: 0, ...this.storage.get("clock") };
  }

  now() {
    return this.phoneTime() + this.#ruling.correction;
  }

  /** How far the computer is ahead, if a player has yet to say which of the two is right. */
  get doubt() {
    const ahead = this.#computerAhead;
    const explained = Math.abs(ahead) <= DAY || Math.abs(ahead - this.#ruling.computerError) <= DAY;
    return explained ? 0 : ahead;
  }

  /** @param {number} computerTime */
  hear(computerTime) {
    const phoneIsSetRight = Math.abs(computerTime - this.phoneTime()) <= DAY;
    if (phoneIsSetRight && this.storage.get("clock")) this.storage.drop("clock");
    this.#computerAhead = computerTime - this.now();
  }

  trustPhone() {
    this.storage.put("clock", { ...this.#ruling, computerError: this.#computerAhead });
  }

  trustComputer() {
    this.storage.put("clock", { correction: this.#ruling.correction + this.#computerAhead });
    this.#computerAhead = 0;
  }
}
