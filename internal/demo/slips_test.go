package demo

import "testing"

// destructive labels the buttons that must not take the second half of a double click.
const destructive = `/^(Start over|Resign|Yes, resign|Remove all|Delete everything)$/`

// pressAndMeasure presses a button of the latest message, and fails if a destructive one
// then covers any part of the place where it was.
func (b *tab) pressAndMeasure(label string) {
	b.t.Helper()
	b.see(latest, label)
	evaluate[bool](b, `{
		const button = [...document.querySelectorAll(%s)].find((node) => node.textContent === %s);
		button.scrollIntoView({block: 'nearest'});
		!!(window.pressed = button.getBoundingClientRect());
	}`, latest+" .button", label)
	b.answered(func() { b.press(label) })
	covers := evaluate[[]bool](b, `[...document.querySelectorAll(%s)].filter((node) => `+destructive+`.test(node.textContent)).map((node) => {
		const box = node.getBoundingClientRect(), was = window.pressed;
		return box.left < was.right && was.left < box.right && box.top < was.bottom && was.top < box.bottom;
	})`, latest+" .button")
	if len(covers) != 1 || covers[0] {
		b.t.Errorf("after %s, whether each destructive button is under the pointer: %v", label, covers)
	}
}

func TestOnAPhoneNoDestructiveButtonLandsUnderThePointer(t *testing.T) {
	t.Parallel()
	b := visit(t, defaultCast(), phone)
	b.playAs("Max")
	b.run("/wordle-admin add apple")
	b.pressAndMeasure("Clear")
	b.run("/wordle settings")
	b.answered(func() { b.press("My data") })
	b.pressAndMeasure("Delete my data")
	for player, size := range map[string]string{"Ada": "medium", "Max": "huge"} {
		b.playAs(player)
		b.run("/memory play " + size)
		b.answered(func() { b.press("A1") })
		b.pressAndMeasure("Restart")
		b.run("/memory duel Ben " + size)
		b.playAs("Ben")
		b.pressAndMeasure("Accept")
		b.pressAndMeasure("Resign")
	}
}
