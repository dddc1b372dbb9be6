/** The page while the game is being played: the board, the prompt, the log and the coach, kept in step. */

import { byId, h, patch } from "../dom.js";
import { hostButton } from "../table/seats.js";
import { icon } from "../ui/icons.js";
import { msg } from "../ui/messages.js";
import { openSheet } from "../ui/sheet.js";
import { toast } from "../ui/toast.js";
import { createBoard } from "./board.js";
import { createCoach } from "./coach.js";
import { fetchRecord, startRealGame } from "./ending.js";
import { createLog, logList } from "./log.js";
import { createTableTalk, owners } from "./partner.js";
import { createPrompt, squeeze } from "./prompt.js";

/** @typedef {import("./table.js").View} View */

/**
 * @param {View} first
 * @param {import("./table.js").Send} send
 * @param {ReturnType<typeof import("./partner.js").createAbsence>} absence
 * @param {import("../table/connection.js").Link} link
 */
export function createGame(first, send, absence, link) {
  let view = first;
  const board = createBoard(byId("felt"), first.game.deck);
  const log = createLog(byId("recent"), byId("log"));
  const talk = createTableTalk(byId("talk"), send, absence);
  const prompt = createPrompt(byId("question"), byId("answers"), async (offer) => {
    if (await coach.approves(offer)) await send(offer.move, offer.seat);
  });
  const refit = () => squeeze(byId("prompt"));
  const coach = createCoach(first, send, { note: byId("coach-note"), buttons: prompt.buttons, refit });
  /** @type {import("./types.js").RecordToBeat | null} */
  let standing = null;

  byId("game").dataset.mode = first.table.settings.mode;
  byId("coach").append(coach.panel);
  byId("open-coach").addEventListener("click", () => {
    openSheet({ title: msg("The coach"), content: coach.panel, onClose: () => byId("coach").append(coach.panel) });
  });
  byId("open-log").addEventListener("click", openLog);
  byId("skip-lesson").addEventListener("click", startRealGame);
  addEventListener("resize", refit);
  fetchStanding();

  function openLog() {
    const changeLanguage = () => byId("language").click();
    // A phone's header has no room for these two during a game.
    const tools = h(
      "div",
      { class: "row log-tools" },
      h("a", { class: "button", href: "/rules/deepwail" }, icon("help"), msg("Rules")),
      h("button", { type: "button", class: "button", onclick: changeLanguage }, icon("globe"), msg("Language")),
    );
    openSheet({ title: msg("The log"), content: [tools, hostButton(view, link), logList(view.game.log)].flat() });
  }

  async function fetchStanding() {
    if (!view.you.seats.length) return;
    standing = await fetchRecord(view.table.id);
    drawStanding();
  }

  function aim() {
    const { mode, challenge } = view.table.settings;
    if (challenge?.counts && !view.game.advised) return mode === "daily" ? msg("Today’s game") : msg("Challenge");
    if (view.game.unranked || standing?.unranked) return msg("Sets no record");
    const record = standing?.score ?? null;
    return record === null ? msg("No record yet") : msg("Record {record}", { record });
  }

  function drawStanding() {
    const { game } = view;
    const total = game.board.scores.reduce((sum, score) => sum + score, 0);
    patch(byId("standing"), h("strong", {}, msg("Total {total} EP", { total })), " ", h("span", {}, aim()));
  }

  function drawLesson() {
    const { lesson, retrying, offers, by_hand } = view.game;
    const isTaught = Boolean(lesson) && !retrying;
    byId("lesson").hidden = !lesson;
    byId("skip-lesson").hidden = !isTaught;
    byId("question").classList.toggle("visually-hidden", isTaught);
    byId("recent").hidden = isTaught || by_hand || offers.some(({ move }) => move.type === "draw");
    patch(byId("lesson-words"), lesson?.text);
    document.querySelector(".board .hinted")?.classList.remove("hinted");
    if (lesson?.about) document.querySelector(`.spot-${lesson.about}`)?.classList.add("hinted");
  }

  return {
    focus: prompt.focus,
    readAloud: log.readAloud,
    /** @param {View} latest */
    update(latest) {
      if (latest.game.advised && !view.game.advised && latest.game.partners) {
        toast(msg("The coach has been asked, so this game sets no record."));
      }
      view = latest;
      board.update(view.game.board, owners(view));
      log.update(view.game);
      prompt.update(view.game);
      talk(view);
      patch(byId("hosting"), hostButton(view, link));
      coach.update(view);
      drawStanding();
      drawLesson();
      refit();
    },
  };
}
