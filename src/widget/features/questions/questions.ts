import { answersView } from './answers.js';
import { questionView } from './question.js';
import { questionStyles } from './question.styles.js';

/** The assistant's questions as forms, and afterwards with the visitor's answers. */
export default class Questions {
  static styles = questionStyles;

  readonly questionView = questionView;
  readonly answersView = answersView;
}
