// The schemas of the HTTP API. Each is a named component of the OpenAPI document.
export { arrivals, newShutOut, shutOut } from './arrivals.ts';
export { error } from './errors.ts';
export { imported, importPreview } from './files.ts';
export { gradebook, namedAnswerPage } from './grades.ts';
export { image } from './images.ts';
export { invite, inviteChanges, invitePage, linkReplacement, newInvites, turnout } from './invites.ts';
export { item, itemChanges, itemMerge, itemPage, newItem } from './items.ts';
export { lesson, lessonChanges, newLesson } from './lessons.ts';
export { link, newLink } from './links.ts';
export { mailStatus, memberMail, newMail, newMailing } from './mail.ts';
export {
  listedRoom,
  me,
  newColleague,
  newOrganiser,
  newOwner,
  newScriptKey,
  organiser,
  organiserAccess,
  organiserKey,
  organiserPage,
  roomOrganisers,
  roomPage,
  scriptKey,
} from './organisers.ts';
export { leaderboard, player, playerChanges, playerPage } from './players.ts';
export { newPoll, poll } from './polls.ts';
export { audit, pollWithResults, results } from './results.ts';
export { newRetention, retention } from './retention.ts';
export { importedMembers, memberPreview, rollPage } from './roll.ts';
export { jwtKey, newRoom, room, roomAccess, roomChanges, roomLinks } from './rooms.ts';
export { agenda, newDeck, newSlide, press, slide, slideChanges } from './slides.ts';
export { newSurvey, survey, surveyChanges, surveyReport } from './surveys.ts';
export { textPage } from './texts.ts';
export { acknowledgement, snapshot, voterRefusal } from './voter-replies.ts';
export { deliveryPage, newWebhook, webhook } from './webhooks.ts';
