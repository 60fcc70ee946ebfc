// The browsers in which page.js tests the page. Each has one tab.
"use strict";
const assert = require("node:assert/strict");
const {spawn} = require("node:child_process");
const fs = require("node:fs");
const path = require("node:path");

class Browser {
	replies = new Map();
	requests = []; // the addresses that the pages have asked for
	errors = []; // that their scripts have thrown

	// send sends a command, and returns its result.
	send(method, params = {}) {
		const id = this.replies.size + 1;
		this.write(JSON.stringify({id, method, params, sessionId: this.sessionId}));
		return new Promise((resolve, reject) => this.replies.set(id, {resolve, reject}));
	}

	// load does something that loads a page, and waits for that.
	async load(action) {
		const loaded = new Promise(resolve => this.loaded = resolve);
		await action();
		await loaded;
	}

	async open(file, width, height) {
		await this.resize(width, height);
		await this.visit("about:blank");
		await this.visit(`file://${file}`);
	}

	reload() { return this.load(() => this.read("void setTimeout(() => location.reload())")); }

	goBack() { return this.load(() => this.read("void setTimeout(() => history.back())")); }

	text(selector) { return this.read(`document.querySelector("${selector}").textContent`); }

	texts(selector) { return this.read(`[...document.querySelectorAll("${selector}")].map(e => e.textContent)`); }

	boxes(selector) { return this.read(`[...document.querySelectorAll("${selector}")].map(e => e.getBoundingClientRect().toJSON())`); }

	async click(selector) {
		const [x, y] = await this.read(`(e => {
			e.scrollIntoView({block: "nearest", inline: "nearest"});
			const r = e.getBoundingClientRect();
			return [r.x + r.width / 2, r.y + r.height / 2];
		})(document.querySelector("${selector}"))`);
		await this.clickAt(Math.round(x), Math.round(y));
	}

	async screenshot(name) {
		if (process.argv[2]) fs.writeFileSync(path.join(process.argv[2], `${this.constructor.name}-${name}`), await this.capture(), "base64");
	}

	close() {
		const closed = new Promise(resolve => this.process.on("close", resolve));
		this.quit();
		return closed;
	}
}

// Chromium is driven by the DevTools protocol, over a pipe.
class Chromium extends Browser {
	async start(profile) {
		const flags = ["--headless", "--disable-features=BackForwardCache", "--disable-gpu", "--disable-background-networking", "--remote-debugging-pipe", `--user-data-dir=${profile}`];
		if (process.getuid?.() === 0) flags.push("--no-sandbox");
		this.process = spawn("chromium", [...flags, "about:blank"], {stdio: ["ignore", "ignore", "ignore", "pipe", "pipe"]});
		let rest = "";
		this.process.stdio[4].setEncoding("utf8").on("data", chunk => {
			const messages = (rest + chunk).split("\0");
			rest = messages.pop();
			messages.forEach(message => this.receive(JSON.parse(message)));
		});
		const {targetId} = await this.send("Target.createTarget", {url: "about:blank"});
		this.sessionId = (await this.send("Target.attachToTarget", {targetId, flatten: true})).sessionId;
		for (const domain of ["Page", "Network", "Runtime"]) await this.send(`${domain}.enable`);
	}

	write(message) { this.process.stdio[3].write(message + "\0"); }

	receive({id, method, params, result, error}) {
		if (error) this.replies.get(id).reject(new Error(error.message));
		if (id) this.replies.get(id).resolve(result);
		if (method === "Network.requestWillBeSent") this.requests.push(params.request.url);
		if (method === "Runtime.exceptionThrown") this.errors.push(params.exceptionDetails);
		if (method === "Page.loadEventFired") this.loaded?.();
	}

	quit() {
		this.sessionId = undefined;
		this.send("Browser.close");
	}

	resize(width, height) { return this.send("Emulation.setDeviceMetricsOverride", {width, height, deviceScaleFactor: 1, mobile: width < 600}); }

	visit(url) { return this.load(() => this.send("Page.navigate", {url})); }

	async read(expression) {
		const {result, exceptionDetails} = await this.send("Runtime.evaluate", {expression, returnByValue: true});
		assert.equal(exceptionDetails, undefined);
		return result.value;
	}

	async press(...keys) {
		for (const key of keys) {
			for (const type of ["keyDown", "keyUp"]) await this.send("Input.dispatchKeyEvent", {type, key, windowsVirtualKeyCode: key === "Tab" ? 9 : 0});
		}
	}

	async clickAt(x, y) {
		for (const type of ["mousePressed", "mouseReleased"]) await this.send("Input.dispatchMouseEvent", {type, x, y, button: "left", clickCount: 1});
	}

	async capture() { return (await this.send("Page.captureScreenshot", {captureBeyondViewport: true})).data; }
}

// Firefox is driven by WebDriver BiDi, over a WebSocket.
class Firefox extends Browser {
	async start(profile) {
		const prefs = {"browser.sessionhistory.max_total_viewers": 0, "widget.gtk.overlay-scrollbars.enabled": true, "ui.useOverlayScrollbars": 1};
		fs.mkdirSync(profile);
		fs.writeFileSync(path.join(profile, "user.js"), Object.entries(prefs).map(([name, value]) => `user_pref("${name}", ${value});\n`).join(""));
		this.process = spawn("firefox-esr", ["--headless", "--profile", profile, "--remote-debugging-port", "0"], {stdio: ["ignore", "ignore", "pipe"]});
		const address = await new Promise(resolve => this.process.stderr.on("data", chunk => String(chunk).match(/ws:\S+/)?.forEach(resolve)));
		this.socket = new WebSocket(`${address}/session`);
		this.socket.onmessage = event => this.receive(JSON.parse(event.data));
		await new Promise(resolve => this.socket.onopen = resolve);
		await this.send("session.new", {capabilities: {}});
		this.context = (await this.send("browsingContext.create", {type: "tab"})).context;
		await this.send("session.subscribe", {events: ["browsingContext.load", "log.entryAdded", "network.beforeRequestSent"], contexts: [this.context]});
	}

	write(message) { this.socket.send(message); }

	receive({id, method, params, result, error, message}) {
		if (error) this.replies.get(id).reject(new Error(message));
		if (id) this.replies.get(id).resolve(result);
		if (method === "network.beforeRequestSent") this.requests.push(params.request.url);
		if (method === "log.entryAdded" && params.type === "javascript" && params.level === "error") this.errors.push(params.text);
		if (method === "browsingContext.load") this.loaded?.();
	}

	quit() { this.send("browser.close"); }

	inTab(method, params) { return this.send(method, {context: this.context, ...params}); }

	resize(width, height) { return this.inTab("browsingContext.setViewport", {viewport: {width, height}}); }

	visit(url) { return this.inTab("browsingContext.navigate", {url, wait: "complete"}); }

	async read(expression) {
		const {result, exceptionDetails} = await this.send("script.evaluate", {expression: `JSON.stringify([${expression}])`, target: {context: this.context}, awaitPromise: false});
		assert.equal(exceptionDetails, undefined);
		return JSON.parse(result.value)[0];
	}

	perform(type, actions) { return this.inTab("input.performActions", {actions: [{type, id: type, actions}]}); }

	press(...keys) {
		const codes = {Tab: "\uE004", End: "\uE010", Home: "\uE011", ArrowLeft: "\uE012", ArrowRight: "\uE014"};
		return this.perform("key", keys.flatMap(key => ["keyDown", "keyUp"].map(type => ({type, value: codes[key] ?? key}))));
	}

	clickAt(x, y) { return this.perform("pointer", [{type: "pointerMove", x, y}, {type: "pointerDown", button: 0}, {type: "pointerUp", button: 0}]); }

	async capture() { return (await this.inTab("browsingContext.captureScreenshot", {origin: "document"})).data; }
}

module.exports = {Chromium, Firefox};
