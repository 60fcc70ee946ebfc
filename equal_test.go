package nqueen_test

import (
	"encoding/json"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/go-nqueen/nqueen"
)

// checkDistinct fails unless cmp, by pointer and by value, finds just the values of one group equal.
func checkDistinct[T nqueen.Board | nqueen.Record](t *testing.T, groups ...[]*T) {
	t.Helper()
	for i, group := range groups {
		for j, others := range groups {
			a, b := group[0], others[len(others)-1]
			if (cmp.Diff(a, b) == "") != (i == j) || (cmp.Diff(*a, *b) == "") != (i == j) || cmp.Equal(a, (*T)(nil)) {
				t.Errorf("groups %d and %d: the difference is %q", i, j, cmp.Diff(a, b))
			}
		}
	}
}

func TestBoardsAreCompared(t *testing.T) {
	boards := func(texts ...string) (all []*nqueen.Board) {
		for _, text := range texts {
			all = append(all, parse(t, text))
		}
		return all
	}
	undone := parse(t, "n = 4: a1 b3")
	checkError(t, "Clear", undone.Clear(1, 1), "")
	checkDistinct(t, append(boards("n = 0"), new(nqueen.Board)), boards("n = 4"), boards("n = 5"), boards("2 4 1 3", "[1,3,0,2]"),
		append(boards("n = 4: a1"), undone), boards("n = 4, blocked: a1"), boards("n = 4, blocked: a3"),
		boards("n = 4 diags = [[1,1]]", "n = 4, blocked: a3 b4"), boards("n = 4, blocked: a3 b4 c4"))
}

func TestRecordsAreCompared(t *testing.T) {
	whole, stored := record(t, 14, 0, 1, 2), new(nqueen.Record)
	data, err := json.Marshal(whole)
	checkError(t, "Marshal", err, "")
	checkError(t, "Unmarshal", json.Unmarshal(data, stored), "")
	byColors, _ := nqueen.Counter{Method: nqueen.ByColors}.Record(t.Context(), 14)
	type group = []*nqueen.Record
	checkDistinct(t, group{whole, stored}, group{new(nqueen.Record)}, group{byColors}, group{record(t, 14, 0, 1, 0.5)}, group{record(t, 14, 0, 2, 2)}, group{record(t, 13, 0, 1, 2)})
}

func TestStepsOfAPuzzleAreCompared(t *testing.T) {
	steps := slices.Collect(parse(t, "n = 5, queens: a1, blocked: c5").Steps())
	data, err := json.Marshal(steps)
	checkError(t, "Marshal", err, "")
	var got []nqueen.Step
	checkError(t, "Unmarshal", json.Unmarshal(data, &got), "")
	if diff := cmp.Diff(steps, got); diff != "" || len(steps) == 0 {
		t.Errorf("%d steps (-want +got):\n%s", len(steps), diff)
	}
}

func TestKindsAreReadByNameAndNumber(t *testing.T) {
	var got []nqueen.StepKind
	checkError(t, "Unmarshal", json.Unmarshal([]byte(`[0, 1, 2, "placed", "solved", "taken back", null, 7, "7"]`), &got), "")
	if want := []nqueen.StepKind{0, 1, 2, nqueen.Placed, nqueen.Solved, nqueen.TakenBack, 0, 7, 7}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	for _, text := range []string{`["lifted"]`, `[1.5]`, `[true]`, `[""]`} {
		checkError(t, text, json.Unmarshal([]byte(text), &got), "the kind of a step")
	}
}
