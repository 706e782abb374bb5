const list = (words: string) => words.trim().split(/\s+/);

/** Verbs that only look, or move about. The first of a group names it, and a verb may be in several. */
export const LOOKING_VERBS = [
  'list show see view display get browse give tell compare what which how when who where',
  'get show see view display read check fetch tell what when where how details track',
  'open show view go navigate visit take goto switch back return',
  'search find look lookup filter locate query show',
  'choose select pick',
  'highlight point spotlight locate scroll focus where',
].map(list);

export const CHANGING_VERBS = [
  'add create new make put insert append remind',
  'book reserve schedule make create',
  'buy purchase order checkout',
  'pay settle checkout',
  'cancel abort revoke drop',
  'delete remove erase discard drop trash clear empty',
  'update change edit set modify make switch turn toggle enable disable use rename',
  'reschedule move postpone change shift delay rebook',
  'send email message mail contact submit write post reply',
  'complete finish done mark tick resolve close',
  'assign give delegate reassign',
  'transfer send move wire',
  'apply use redeem',
  'subscribe join follow',
  'unsubscribe leave unfollow',
  'export download',
  'start play begin resume run new make',
  'stop pause halt',
  'approve accept confirm',
  'reject decline',
  'sort order arrange',
  'refund reimburse',
  'share invite',
  'save store keep',
  'archive',
  'upgrade',
  'print',
].map(list);

export const NOUNS = [
  'booking reservation appointment trip stay',
  'cart basket bag',
  'product item goods',
  'task todo chore reminder',
  'ticket issue case',
  'invoice bill receipt',
  'message mail email',
  'customer client',
  'guest people person adult traveller traveler passenger party',
  'quantity qty count',
  'price cost amount',
  'theme mode appearance',
  'setting preference option',
  'profile account',
  'coupon voucher promo discount',
  'photo picture image',
  'document file',
  'page screen section tab',
].map(list);

export const FILLER = new Set(
  list(`a about all also am an and any are as at be been by can could d did do does finally first
    for from has have hello hey hi i if in into is it its just kindly let lets like ll m many me
    mine much my need next now of ok okay on one ones or our out please pls re s should so some
    t than thank thanks that the their them then there these this those to up us ve want was we
    were will with would you your current currently user users`),
);

export const NUMBER_WORDS = list(
  'zero one two three four five six seven eight nine ten eleven twelve',
);

export const ORDINALS = list('first second third fourth fifth sixth seventh eighth ninth tenth');

/** Ways to say a verb in several words. */
export const IDIOMS: [RegExp, string][] = [
  [/\b(looking for|searching for|do you (have|sell|stock))\b/i, 'find'],
  [/\bcheck out(?=\W*$| with| now)/i, 'checkout'],
  [/\bsign (me )?up\b/i, 'subscribe'],
  [/\b(get rid of|throw away)\b/i, 'delete'],
  [/\bcall off\b/i, 'cancel'],
  [/\b(bring|pull) up\b/i, 'open'],
];
