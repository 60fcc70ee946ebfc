// Drives the page of "nqueen trace" in Chromium and in Firefox, as a person would, and compares
// what it shows with the command's own steps. It needs nqueen, chromium and firefox-esr on the
// path. Given a folder, it also leaves screenshots there.
"use strict";
const assert = require("node:assert/strict");
const {execFileSync, spawnSync} = require("node:child_process");
const fs = require("node:fs");
const os = require("node:os");
const path = require("node:path");
const {Chromium, Firefox} = require("./browsers.js");

const dir = fs.mkdtempSync(path.join(os.tmpdir(), "nqueen-page-"));
const nqueen = (args, input) => execFileSync("nqueen", args, {input, encoding: "utf8"});
const sleep = ms => new Promise(resolve => setTimeout(resolve, ms));

// page writes a page, and returns it with the positions that the command gives for its steps.
function page(name, operand, flags, input) {
	const file = path.join(dir, name);
	nqueen(["trace", operand, "-o", file, ...flags], input);
	const steps = nqueen(["trace", operand, "-format", "json"], input).trim().split("\n").map(line => JSON.parse(line));
	return {file, steps: [{position: []}, ...steps]};
}

// replayed writes the page of a log, and returns it with the command's status and its summary.
function replayed(input, flags) {
	const file = path.join(dir, "replay.html");
	const {status, stderr} = spawnSync("nqueen", ["replay", "-", "-o", file, ...flags], {input, encoding: "utf8"});
	return {file, status, summary: stderr.trim().split("\n").map(line => line.replace(/^nqueen: (.)/, (_, first) => first.toUpperCase()) + ".")};
}

// logOf returns the positions that a search visits, given its test of a queen against one that is so many rows above her.
function logOf(n, base, isClash) {
	const lines = [];
	const search = cols => {
		lines.push(JSON.stringify(cols.map(col => col + base)));
		for (let col = 0; col < n && cols.length < n; col++) {
			if (!cols.some((other, row) => isClash(col - other, cols.length - row))) search([...cols, col]);
		}
	};
	search([]);
	return lines.join("\n");
}

// These are tests of safety: the right one, one that forgets the rising diagonals, and one that takes a knight's move for an attack.
const attacks = (across, down) => across === 0 || Math.abs(across) === down;
const lax = (across, down) => across === 0 || across === down;
const strict = (across, down) => attacks(across, down) || across === 2 && down === 1;

const stepShown = async b => Number((await b.text("#count")).match(/Step (\d+)/)[1]);
const arraysShown = b => b.read(`[...document.querySelectorAll(".array")].map(a => [...a.querySelectorAll("b")].map(e => e.textContent).join(" ").trim())`);

// squaresShown returns the [row, column] of each mark of a class.
const squaresShown = (b, name) => b.read(`[...document.querySelectorAll("#board .${name}")].map(q => {
	const m = q.parentNode.transform.baseVal[0].matrix;
	return [m.f / 100, m.e / 100];
})`);

const queensShown = b => squaresShown(b, "queen");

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
	await b.press("n", "n", "p", "n");
	await b.click("#previous");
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
	assert.deepEqual(await b.texts("h2"), ["q_row[row]", "q_se[col−row+N−1]", "q_sw[col+row]", "q_pos[col]"]);
	await b.click("#turned");
	assert.deepEqual(await queensShown(b), [[0, 0], [1, 2]]);

	// Each heading, read as a formula of the board as it is drawn, gives the entries that its queens take.
	const shown = await arraysShown(b);
	(await b.texts("h2")).slice(0, 3).forEach((heading, i) => {
		const index = new Function("row", "col", "N", "return " + heading.match(/\[(.*)\]/)[1].replaceAll("−", "-"));
		assert.deepEqual(shown[i].split(" ").flatMap((value, k) => value === "F" ? [k] : []), [index(0, 0, 5), index(1, 2, 5)].sort(), heading);
	});
}

async function testPuzzle(b) {
	await b.open(page("puzzle.html", "-", [], "....\n...Q\n....\nx...\n").file, 1280, 720);
	assert.deepEqual(await queensShown(b), [[1, 3]]);
	assert.equal((await b.boxes("#board .blocked, #board .given")).length, 2);
	assert.deepEqual(await b.texts("section:last-child b"), ["", "3", "", ""]);
	await b.press("ArrowRight", "ArrowRight");
	assert.equal(await b.text("#caption"), "Pass (1,3), which is given");
}

async function testEndings(b) {
	for (const [n, ending] of [["3", /over. It found no solution/], ["4", /over. It found 2 solutions/]]) {
		await b.open(page("small.html", n, []).file, 1280, 720);
		assert.match(await b.text("#legend"), /candidates.*dimmed.*disc.*cross.*lines/);
		await b.press("End");
		assert.match(await b.text("#caption"), ending);
		assert.doesNotMatch(await b.read("document.body.innerText"), /cut off/i);
	}
	const file = path.join(dir, "twelve.html");
	nqueen(["trace", "12", "-o", file, "-limit", "100000"]);
	for (const [width, height] of [[360, 640], [1280, 720], [1920, 1080]]) {
		await b.open(file, width, height);
		await b.press("End");
		assert.match(await b.text("#caption"), /^Cut off after 100000 steps, with 433 solutions so far/);
		assert.match(await b.text("#count"), /so far: 433\.$/);
		assert.match(await b.text("#cut"), /-limit/);
		assert.ok((await b.boxes(".entry")).every(box => box.left >= 0 && box.right <= width), "an entry is clipped");
		await b.screenshot(`twelve-${width}.png`);
	}
}

async function testLayout(b) {
	const {file} = page("four.html", "4", []);
	await b.open(file, 360, 640);
	const controls = await b.boxes("button, input");
	for (let i = 0; i < 34; i++) {
		await b.click("#forward");
		assert.deepEqual(await b.boxes("button, input"), controls);
		if (i === 6) await b.screenshot("four-360.png");
	}
	await b.open(file + "#step=3", 1920, 1080);
	const [board] = await b.boxes("#board");
	assert.ok(board.width > 850 && board.bottom <= 1080, `the board is ${board.width} wide, and ends at ${board.bottom}`);
	await b.screenshot("four-1920.png");
}

async function testAddress(b, {file, steps}) {
	await b.open(file + "#step=20", 1280, 720);
	await expectStep(b, steps, 20);
	await b.press("ArrowRight");
	await b.reload();
	await expectStep(b, steps, 21);
	await b.press("ArrowRight");
	await b.visit("about:blank");
	await b.goBack();
	await expectStep(b, steps, 22);
	await b.click("#first");
	await b.press(" ");
	assert.equal(await b.text("#play"), "Pause");
}

async function testStyle(b) {
	await b.open(page("style.html", "4", ["-coords", "none", "-colors", "ffffff,dddddd,000000,ffffcc"]).file + "#step=13", 1280, 720);
	assert.deepEqual(await b.texts("#board .label"), []);
	assert.equal(await b.text("#caption"), "Solution 1");
	const color = await b.read(`getComputedStyle(document.querySelector("#caption")).color`);
	const [red, green, blue] = color.match(/\d+/g).map(level => ((level / 255 + .055) / 1.055) ** 2.4);
	assert.ok(1.05 / (.2126 * red + .7152 * green + .0722 * blue + .05) >= 4.5, `${color} is too light to read`);
}

async function testReplay(b) {
	const {file, status} = replayed("[-1, -1, 3]\n[-1, 2, 3]\n[-1, 0, 3]\n", ["-n", "4"]);
	assert.equal(status, 1);
	await b.open(file + "#step=1", 1280, 720);
	const [first, second] = await b.boxes("#board .letter");
	assert.ok(first.left > second.left, "the candidates aren't in the order of the log");
	await b.press("ArrowRight");
	assert.deepEqual(await queensShown(b), [[2, 3], [1, 2]]);
	assert.equal(await b.text("#caption"), "Place (1,2): (2,3) attacks it");
	assert.equal((await b.boxes("#board .attack")).length, 1);
	await b.screenshot("replay.png");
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

// This search forgets the longest rising diagonal, so it places four queens too many.
async function testFaults(b) {
	const {file, summary} = replayed(logOf(8, 1, (across, down) => across === 0 || Math.abs(across) === down && across !== -7), ["-n", "8", "-base", "1"]);
	await b.open(file, 1280, 720);
	assert.match(summary.join(), /2060 queens.*4 positions have an attack, the first on line 1935/);
	assert.deepEqual(await b.texts("#summary p"), summary);
	assert.ok((await b.boxes("#notice, #board, #play")).every(box => box.bottom <= 720), "the notice pushes the board out of view");
	const buttons = await b.texts("#faults button");
	assert.deepEqual([buttons.length, buttons[1]], [5, "Attack: line 1935"]);
	const [[slider], marks] = [await b.boxes("#slider"), await b.boxes("#marks i")];
	assert.equal(marks.length, 4);
	assert.ok(Math.abs((marks[0].left - slider.left) / slider.width - 3951 / 4207) < .02, "the first mark is not at its step");

	await b.click("#faults button:nth-child(2)");
	assert.equal(await stepShown(b), 3951);
	assert.equal(await b.text("#line"), "Line 1935");
	assert.equal(await b.text("#caption"), "Place (8,1): no solution, as (1,8) attacks it");
	assert.deepEqual((await b.texts("#board .label")).slice(0, 2), ["1", "1"]);
	assert.match((await arraysShown(b))[3], /^8 .* 1$/);
	await b.screenshot("fault.png");
	await b.press("f");
	assert.equal(await b.text("#line"), "L" + buttons[2].slice("Attack: l".length));

	await b.open(file + "#step=3900", 1280, 720);
	await b.press("+", "+", "+", "+", " ");
	while (await b.text("#play") === "Pause") await sleep(20);
	assert.equal(await stepShown(b), 3951);
	await b.press("End");
	assert.match(await b.text("#caption"), /^The search is over. It found 92 solutions/);
}

async function testMissed(b) {
	const {file, status, summary} = replayed(logOf(5, 0, strict), ["-n", "5"]);
	assert.equal(status, 1);
	assert.match(summary[1], /solution \[0 2 4 1 3\].* is \[0\], on line 2, from which the safe square \(1,2\)/);
	await b.open(file, 1280, 720);
	assert.match(await b.text("#headline"), /^Wrong/);
	await b.click("#faults button:nth-child(2)");
	await b.screenshot("missed.png");
	assert.equal(await b.text("#line"), "Line 2");
	assert.match(await b.text("#remark"), /safe square \(1,2\) leads on/);
	assert.deepEqual([await queensShown(b), await squaresShown(b, "missed")], [[[0, 0]], [[1, 2]]]);
	assert.deepEqual(await squaresShown(b, "faint"), [[1, 2], [2, 4], [3, 1], [4, 3]]);
	assert.match(await b.text("#legend"), /square that is missed.*faint/);
	await b.press("ArrowRight");
	assert.deepEqual(await squaresShown(b, "missed"), []);
}

async function testOneNameForEachSquare(b) {
	for (const flags of [[], ["-arrays"]]) {
		await b.open(replayed(logOf(5, 0, lax), ["-n", "5", ...flags]).file, 1280, 720);
		await b.click("#faults button:nth-child(2)");
		for (let turns = 0; turns < 2; turns++) {
			const ringed = (await squaresShown(b, "conflict")).map(square => `(${square})`).reverse();
			for (const part of ["#remark", "#summary p:nth-child(2)"]) assert.deepEqual((await b.text(part)).match(/\(.,.\)/g), ringed, part);
			assert.ok((await b.text("#caption")).includes(`${ringed[0]} attacks it`));
			await b.click("#turned");
		}
	}
}

async function testSearchByColumns(b) {
	const log = logOf(4, 0, attacks).split("\n").slice(1).map(line => JSON.parse(line)).map(rows => `put (${rows.at(-1)}, ${rows.length - 1})`).join("\n");
	for (const [flags, caption] of [[[], "Place (2,1): a dead end"], [["-arrays"], "Place q_pos[1] = 2: a dead end"]]) {
		const {file, status} = replayed(log, ["-n", "4", "-place", "put", ...flags]);
		assert.equal(status, 0);
		await b.open(file + "#step=2", 1280, 720);
		await b.screenshot("columns.png");
		assert.deepEqual(await queensShown(b), [[0, 0], [2, 1]]);
		assert.equal(await b.text("#caption"), caption);
		assert.equal(await b.text("#why"), "(0,1) and (1,1) are attacked by (0,0).");
		assert.deepEqual([(await b.texts("h2"))[3], (await arraysShown(b))[3]], ["q_pos[col]", "0 2"]);
		const [deadEnd] = await b.boxes("#board .no-room");
		assert.ok(deadEnd.height > 3 * deadEnd.width, "the dead end is no column");
		assert.deepEqual(await squaresShown(b, "no-room"), [[0, 2]]);
		assert.doesNotMatch(await b.read("document.body.innerText"), /transposed/);
		await b.open(file + "#step=7", 1280, 720);
		assert.match(await b.text("#caption"), /as column 2 has run out of squares$/);
	}
}

async function testFindingsOnAPhone(b) {
	for (const [n, test] of [[8, strict], [6, lax]]) {
		for (const flags of [[], ["-arrays"]]) {
			await b.open(replayed(logOf(n, 0, test), ["-n", String(n), ...flags]).file, 360, 640);
			// The script of the page is called, since pressing a key for each of some thousand steps takes long.
			const {places, lowest, isClipped} = await b.read(`(() => {
				const box = e => e.getBoundingClientRect();
				const places = new Set(), telling = document.querySelector("#telling");
				let lowest = 0, isClipped = false;
				for (const [step, finding] of [...range(end + 1).filter(i => i < 600 || i === end).map(i => [i]), ...findings.map((f, i) => [f.step, i])]) {
					show(step, finding);
					places.add(String([...document.querySelectorAll("aside :is(button, input, select)")].map(e => box(e).top)));
					lowest = Math.max(lowest, ...[...document.querySelectorAll("#board, .buttons, #telling p")].map(e => box(e).bottom));
					isClipped ||= telling.scrollHeight > telling.clientHeight + 1;
				}
				return {places: places.size, lowest, isClipped};
			})()`);
			await b.screenshot(`findings-${n}${flags}-360.png`);
			assert.deepEqual([places, isClipped], [1, false], "the controls move, or a caption is cut");
			assert.ok(lowest <= 640, `with n = ${n} ${flags}, a caption ends at ${lowest}`);
			assert.equal(await b.read("document.documentElement.scrollWidth"), 360);
		}
	}
}

async function testFindingBeyondTheLimit(b) {
	const log = logOf(5, 0, strict);
	const shown = [];
	for (const flags of [[], ["-limit", "2"]]) {
		await b.open(replayed(log, ["-n", "5", ...flags]).file, 1280, 720);
		await b.click("#faults button:nth-child(4)");
		await b.reload();
		shown.push([await queensShown(b), await squaresShown(b, "missed"), await b.text("#line"), await b.text("#remark")]);
	}
	assert.match(await b.text("#caption"), /^Step \d+, beyond/);
	assert.deepEqual(shown[1], shown[0]);
}

async function testFindingsByKeyboard(b) {
	await b.open(replayed(logOf(7, 0, lax), ["-n", "7"]).file, 1280, 720);
	assert.equal((await b.texts("#faults button")).length, 101);
	await b.press("Tab", "Tab", "Tab");
	assert.equal(await b.read("document.activeElement.id"), "play");
	const lines = new Set();
	for (let i = 0; i < 20; i++) {
		await b.press("f");
		assert.match(await b.text("#caption"), /attacks it$/);
		assert.equal((await b.boxes("#board .conflict")).length >= 2 && (await b.boxes("#board .placed")).length, 1);
		lines.add(await b.text("#line"));
	}
	assert.equal(lines.size, 20);
}

async function testWhy(b) {
	const {file, steps} = page("four.html", "4", []);
	await b.open(file, 1280, 720);
	assert.deepEqual(await b.boxes("#notice"), []);
	const reasons = [];
	for (const step of steps.slice(1)) {
		await b.press("ArrowRight");
		const why = await b.text("#why");
		assert.equal(why !== "", step.kind === "placed");
		if (why) reasons.push(why);
	}
	assert.deepEqual(reasons.slice(0, 4), [
		"It is the first square of its row.",
		"(1,0) and (1,1) are attacked by (0,0).",
		"(1,0) and (1,1) are attacked by (0,0); (1,2) is already tried.",
		"(2,0) is attacked by (0,0).",
	]);
}

async function testLegendOfAttack(b) {
	for (const [log, hasAttack] of [["[0]\n[0, 2]\n[0, 2, 1]\n", true], ["[0]\n[0, 2]\n", false]]) {
		await b.open(replayed(log, ["-n", "4"]).file, 1280, 720);
		assert.equal(/attack each other/.test(await b.text("#legend")), hasAttack);
	}
}

async function testTurning(b) {
	await b.open(page("puzzle.html", "-", [], "....\n...Q\n....\nx...\n").file + "#step=1", 1280, 720);
	assert.doesNotMatch(await b.read("document.body.innerText"), /transposed/);
	await b.click("#turned");
	await b.reload();
	assert.match(await b.read("document.body.innerText"), /transposed/);
	assert.equal(await b.read(`document.querySelector("#turned").checked`), true);
	assert.deepEqual(await queensShown(b), [[0, 0], [3, 1]]);
}

async function testArraysOnAPhone(b) {
	await b.open(page("arrays.html", "4", ["-arrays"]).file + "#step=4", 360, 640);
	await b.screenshot("arrays-360.png");
	const lowest = Math.max(...(await b.boxes("#board, .entry, .buttons button")).map(box => box.bottom));
	assert.ok(lowest <= 640, `the board, the arrays and the buttons end at ${lowest}`);
}

const tests = [
	testStepping, testPlaying, testArrays, testPuzzle, testEndings, testLayout, testAddress, testStyle, testReplay, testPhoneAndTitle,
	testFaults, testMissed, testOneNameForEachSquare, testSearchByColumns, testFindingsOnAPhone, testFindingBeyondTheLimit, testFindingsByKeyboard,
	testWhy, testLegendOfAttack, testTurning, testArraysOnAPhone,
];

async function testIn(b) {
	const {name} = b.constructor;
	const deadline = setTimeout(() => {
		b.process.kill();
		throw new Error(`the page's tests didn't end in ${name}`);
	}, 180_000);
	try {
		await b.start(path.join(dir, name));
		const eight = page("search.html", "8", []);
		for (const test of tests) await test(b, eight);
		assert.deepEqual(b.errors, []);
		assert.deepEqual(b.requests.filter(url => !/\.html(#.*)?$/.test(url) && !url.startsWith("data:")), []);
		console.log(`page: steps, plays, leads to faults and fits a phone, in ${name}`);
	} finally {
		clearTimeout(deadline);
		await b.close();
	}
}

async function main() {
	try {
		await testIn(new Chromium());
		await testIn(new Firefox());
	} finally {
		fs.rmSync(dir, {recursive: true, maxRetries: 10});
	}
}

main().catch(error => {
	console.error(error);
	process.exitCode = 1;
});
