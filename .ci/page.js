// Drives the page of "nqueen trace" in Chromium, as a person would, and compares what it
// shows with the command's own steps. It needs nqueen and chromium on the path. Given a
// folder, it also leaves screenshots there.
"use strict";
const assert = require("node:assert/strict");
const {execFileSync, spawn} = require("node:child_process");
const fs = require("node:fs");
const os = require("node:os");
const path = require("node:path");

const dir = fs.mkdtempSync(path.join(os.tmpdir(), "nqueen-page-"));
const nqueen = (args, input) => execFileSync("nqueen", args, {input, encoding: "utf8"});
const sleep = ms => new Promise(resolve => setTimeout(resolve, ms));

// A Browser speaks the DevTools protocol to one tab, over a pipe.
class Browser {
	replies = new Map();
	requests = [];
	errors = [];

	constructor() {
		const flags = ["--headless", "--no-sandbox", "--disable-gpu", "--disable-background-networking", "--remote-debugging-pipe", `--user-data-dir=${dir}/profile`];
		this.process = spawn("chromium", [...flags, "about:blank"], {stdio: ["ignore", "ignore", "ignore", "pipe", "pipe"]});
		let rest = "";
		this.process.stdio[4].setEncoding("utf8").on("data", chunk => {
			const messages = (rest + chunk).split("\0");
			rest = messages.pop();
			messages.forEach(message => this.receive(JSON.parse(message)));
		});
	}

	receive({id, method, params, result, error}) {
		if (id) this.replies.get(id)(error ? Promise.reject(new Error(error.message)) : result);
		if (method === "Network.requestWillBeSent") this.requests.push(params.request.url);
		if (method === "Runtime.exceptionThrown") this.errors.push(params.exceptionDetails);
		if (method === "Page.loadEventFired") this.loaded?.();
	}

	send(method, params = {}) {
		const id = this.replies.size + 1;
		this.process.stdio[3].write(JSON.stringify({id, method, params, sessionId: this.sessionId}) + "\0");
		return new Promise(resolve => this.replies.set(id, resolve));
	}

	async start() {
		const {targetId} = await this.send("Target.createTarget", {url: "about:blank"});
		this.sessionId = (await this.send("Target.attachToTarget", {targetId, flatten: true})).sessionId;
		for (const domain of ["Page", "Network", "Runtime"]) await this.send(`${domain}.enable`);
	}

	close() {
		this.sessionId = undefined;
		this.send("Browser.close");
		return new Promise(resolve => this.process.on("close", resolve));
	}

	async open(file, width, height) {
		await this.send("Emulation.setDeviceMetricsOverride", {width, height, deviceScaleFactor: 1, mobile: width < 600});
		const loaded = new Promise(resolve => this.loaded = resolve);
		await this.send("Page.navigate", {url: `file://${file}`});
		await loaded;
	}

	async read(expression) {
		const {result, exceptionDetails} = await this.send("Runtime.evaluate", {expression, returnByValue: true});
		assert.equal(exceptionDetails, undefined);
		return result.value;
	}

	text(selector) { return this.read(`document.querySelector("${selector}").textContent`); }

	async press(...keys) {
		for (const key of keys) {
			for (const type of ["keyDown", "keyUp"]) await this.send("Input.dispatchKeyEvent", {type, key});
		}
	}

	async click(selector) {
		const [x, y] = await this.read(`(e => {
			e.scrollIntoView({block: "nearest"});
			const r = e.getBoundingClientRect();
			return [r.x + r.width / 2, r.y + r.height / 2];
		})(document.querySelector("${selector}"))`);
		for (const type of ["mousePressed", "mouseReleased"]) await this.send("Input.dispatchMouseEvent", {type, x, y, button: "left", clickCount: 1});
	}

	async screenshot(name) {
		if (!process.argv[2]) return;
		const {data} = await this.send("Page.captureScreenshot", {captureBeyondViewport: true});
		fs.writeFileSync(path.join(process.argv[2], name), data, "base64");
	}
}

// page writes a page, and returns it with the positions that the command gives for its steps.
function page(name, operand, flags, input) {
	const file = path.join(dir, name);
	nqueen(["trace", operand, "-o", file, ...flags], input);
	const steps = nqueen(["trace", operand, "-format", "json"], input).trim().split("\n").map(line => JSON.parse(line));
	return {file, steps: [{position: []}, ...steps]};
}

const stepShown = async b => Number((await b.text("#count")).match(/Step (\d+)/)[1]);
const arraysShown = b => b.read(`[...document.querySelectorAll(".array")].map(a => [...a.querySelectorAll("b")].map(e => e.textContent).join(" ").trim())`);

// queensShown returns the [row, column] of each queen that is drawn.
const queensShown = b => b.read(`[...document.querySelectorAll("#board .queen")].map(q => {
	const m = q.parentNode.transform.baseVal[0].matrix;
	return [m.f / 100, m.e / 100];
})`);

async function expectStep(b, steps, want) {
	assert.equal(await stepShown(b), want);
	assert.deepEqual(await queensShown(b), steps[want].position.map((col, row) => [row, col]));
}

async function testStepping(b, {file, steps}) {
	assert.ok(fs.statSync(file).size < 150_000, "the page is too large");
	await b.open(file, 1280, 720);
	await expectStep(b, steps, 0);
	for (let i = 1; i <= 40; i++) {
		await b.press("ArrowRight");
		await expectStep(b, steps, i);
	}
	await b.screenshot("desktop.png");
	await b.press("ArrowLeft");
	await b.click("#back");
	await expectStep(b, steps, 38);
	await b.click("#forward");
	await expectStep(b, steps, 39);

	const solved = steps.flatMap((step, i) => step.kind === "solved" ? [i] : []);
	await b.click("#solution");
	await expectStep(b, steps, solved[0]);
	await b.press("n", "n", "p");
	await expectStep(b, steps, solved[1]);
	assert.equal(await b.text("#caption"), "Solution 2");
	await b.press("End", "ArrowRight");
	await expectStep(b, steps, steps.length - 1);
	assert.match(await b.text("#count"), /92 of 92\.$/);

	await b.click("#slider");
	const middle = await stepShown(b);
	assert.ok(Math.abs(middle - steps.length / 2) < 50, `the slider's middle is step ${middle}`);
	await expectStep(b, steps, middle);
}

async function testPlaying(b, {file, steps}) {
	await b.open(file, 1280, 720);
	await b.press("+", "+", "+", "-", " ");
	assert.equal(await b.read(`document.querySelector("#speed").value`), "15");
	assert.equal(await b.text("#play"), "Pause");
	while (await stepShown(b) < 5) await sleep(20);
	await b.click("#play");
	const paused = await stepShown(b);
	await sleep(300);
	await expectStep(b, steps, paused);
}

// The arrays are those of Tomii's slides after q_pos[0] = 0 and q_pos[1] = 2.
async function testArrays(b) {
	await b.open(page("arrays.html", "5", ["-arrays"]).file, 1280, 720);
	await b.press("ArrowRight", "ArrowRight");
	assert.deepEqual(await arraysShown(b), ["F T F T T", "T T T F F T T T T", "F T T F T T T T T", "0 2"]);
	assert.deepEqual(await b.read(`[...document.querySelectorAll(".changed small")].map(e => e.textContent)`), ["2", "3", "3", "1"]);
	assert.deepEqual(await queensShown(b), [[0, 0], [2, 1]]);
	await b.screenshot("arrays.png");
	await b.click("#turned");
	assert.deepEqual(await queensShown(b), [[0, 0], [1, 2]]);
}

async function testPuzzle(b) {
	await b.open(page("puzzle.html", "-", ["-limit", "5"], "....\n...Q\n....\nx...\n").file, 1280, 720);
	assert.deepEqual(await queensShown(b), [[1, 3]]);
	assert.equal(await b.read(`document.querySelectorAll("#board .blocked").length`), 1);
	assert.match(await b.text("#count"), /goes on/);
}

async function testPhoneAndTitle(b) {
	const title = `</title></h1><script>document.title = "no"</script><img src=x> {{data}} & ${"long".repeat(20)}`;
	const {file, steps} = page("title.html", "8", ["-title", title]);
	await b.open(file, 320, 640);
	assert.equal(await b.read("document.title"), title);
	assert.equal(await b.text("h1"), title);
	await b.click("#forward");
	await expectStep(b, steps, 1);
	assert.equal(await b.read("document.documentElement.scrollWidth"), 320);
	await b.screenshot("phone.png");
}

async function main() {
	const b = new Browser();
	const deadline = setTimeout(() => {
		b.process.kill();
		throw new Error("the page's tests didn't end");
	}, 180_000);
	try {
		await b.start();
		const eight = page("search.html", "8", []);
		for (const test of [testStepping, testPlaying, testArrays, testPuzzle, testPhoneAndTitle]) await test(b, eight);
		assert.deepEqual(b.errors, []);
		assert.deepEqual(b.requests.filter(url => !url.endsWith(".html") && !url.startsWith("data:")), []);
		console.log("page: steps, plays, and fits a phone");
	} finally {
		clearTimeout(deadline);
		await b.close();
		fs.rmSync(dir, {recursive: true, maxRetries: 10});
	}
}

main().catch(error => {
	console.error(error);
	process.exitCode = 1;
});
