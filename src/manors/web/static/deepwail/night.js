/** The page while the game is being played: the board, the prompt, the log and the coach, kept in step. */

import { byId, fill, h } from "../dom.js";
import { openSheet } from "../ui/sheet.js";
import { toast } from "../ui/toast.js";
import { createBoard } from "./board.js";
import { createCoach } from "./coach.js";
import { fetchRecord, startRealGame } from "./ending.js";
import { createTableTalk, owners } from "./partner.js";
import { createPrompt, squeeze } from "./prompt.js";
import { createStory, logList } from "./story.js";

/** @typedef {import("./types.js").View} View */

/**
 * @param {View} first
 * @param {import("./types.js").Send} send
 * @param {ReturnType<typeof import("./partner.js").createAbsence>} absence
 */
export function createNight(first, send, absence) {
  let view = first;
  const board = createBoard(byId("felt"), first.game.deck);
  const tell = createStory(byId("story"), byId("log"));
  const talk = createTableTalk(byId("talk"), send, absence);
  const prompt = createPrompt(byId("question"), byId("answers"), async (offer) => {
    if (await coach.approves(offer)) await send(offer.move, offer.seat);
  });
  const refit = () => squeeze(byId("prompt"));
  const coach = createCoach(first, send, { note: byId("coach-note"), buttons: prompt.buttons, refit });
  /** @type {import("./ending.js").Standing | null} */
  let standing = null;
  const isDaily = first.table.settings.mode === "daily";

  byId("night").dataset.mode = first.table.settings.mode;
  byId("coach").append(coach.panel);
  byId("open-coach").addEventListener("click", () => {
    openSheet({ title: "The coach", content: coach.panel, onClose: () => byId("coach").append(coach.panel) });
  });
  byId("open-log").addEventListener("click", () => openSheet({ title: "The log", content: logList(view.game.log) }));
  byId("skip-lesson").addEventListener("click", startRealGame);
  addEventListener("resize", refit);
  fetchStanding();

  async function fetchStanding() {
    if (!view.you.seats.length) return;
    const wasUnranked = view.game.unranked ?? standing?.unranked;
    standing = (await fetchRecord(view.table.id)) ?? standing;
    if (isDaily && standing?.unranked && !wasUnranked && view.game.phase === "playing") {
      toast(`This game sets no record. ${standing.unranked}`, "warning");
    }
    drawStanding();
  }

  function drawStanding() {
    const { game } = view;
    const total = game.board.scores.reduce((sum, score) => sum + score, 0);
    const record = standing?.score ?? null;
    const aim = isDaily ? "Today’s game" : record === null ? "No record yet" : `Record ${record}`;
    fill(
      byId("standing"),
      h("strong", {}, `Total ${total} EP`),
      " ",
      h("span", {}, game.unranked || standing?.unranked ? "Sets no record" : aim),
    );
  }

  function drawLesson() {
    const { lesson, retrying, offers, by_hand } = view.game;
    const isTaught = Boolean(lesson) && !retrying;
    byId("lesson").hidden = !lesson;
    byId("skip-lesson").hidden = !isTaught;
    byId("question").classList.toggle("visually-hidden", isTaught);
    byId("story").hidden = isTaught || by_hand || offers.some(({ move }) => move.type === "draw");
    fill(byId("lesson-words"), lesson?.text);
    document.querySelector(".board .hinted")?.classList.remove("hinted");
    if (lesson?.about) document.querySelector(`.spot-${lesson.about}`)?.classList.add("hinted");
  }

  return {
    focus: prompt.focus,
    /** @param {View} latest */
    update(latest) {
      if (latest.game.advised && !view.game.advised && latest.game.partners) {
        toast("The coach has been asked, so this game sets no record.");
      }
      const isFirstReveal = !view.game.log.length && latest.game.log.length > 0;
      view = latest;
      // Only now is it certain that no other table took the day's try.
      if (isDaily && isFirstReveal) fetchStanding();
      board.update(view.game.board, owners(view));
      tell(view.game);
      prompt.update(view.game);
      talk(view);
      coach.update(view);
      drawStanding();
      drawLesson();
      refit();
    },
  };
}
