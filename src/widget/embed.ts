// The module that widget.js fetches. It is served from assets/, one folder below widget.js.
import { define } from './define.js';
import { AppilotWidget } from './element.js';

AppilotWidget.defaultServer = import.meta.url.replace(/\/assets\/[^/]*$/, '');
define('appilot-widget', AppilotWidget);
