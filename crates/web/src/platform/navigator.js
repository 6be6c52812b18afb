// https://html.spec.whatwg.org/multipage/system-state.html#the-navigator-object

const { userAgent } = require("natives");
const { State, interfaces, refuseConstruction, unwrap, wrap } = require("platform/idl.js");

class NavigatorState extends State {}

class Navigator {
  constructor() {
    refuseConstruction();
  }

  get userAgent() {
    unwrap(this, NavigatorState);
    return userAgent;
  }
}

module.exports = { ...interfaces({ Navigator }), navigator: wrap(Navigator, new NavigatorState()) };
