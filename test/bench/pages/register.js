import { registerTool } from 'appilot';

window.registerTool = registerTool;
