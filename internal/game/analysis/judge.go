package analysis

import "slices"

const (
	// lossInGuesses is how many further guesses a loss weighs in a skill score.
	lossInGuesses = 3
	// goodSkill is the least skill at which advice would be quibbling.
	goodSkill = 90
	// fairOpeningSkill lets people keep a favourite first word in peace.
	fairOpeningSkill = 70
	// clearMargin is the least gap between two chances that is worth a mention.
	clearMargin = 2
	evenLuck    = 50
)

// skill places the guess between the best one and a wasted one. The scale is
// bent so that small slips cost little: halfway between the two scores 62.
func (w weighing) skill() int {
	if !w.best.beats(w.played.outcome) {
		return MaxScore
	}
	lost, most := w.regret(w.played.outcome), w.regret(w.wasted)
	if lost >= most {
		return 0
	}
	const whole = 1000
	share := rounded(whole*lost, most)
	return min(MaxScore-1, MaxScore-rounded(MaxScore*share*(whole+share), 2*whole*whole))
}

// regret is how far an outcome falls short of the best. Speed makes up for no loss.
func (w weighing) regret(o outcome) int {
	short := o.minus(w.best.outcome)
	return lossInGuesses*max(0, short.losses) + max(0, short.guesses)
}

// verdict judges a guess that did not win.
func (w weighing) verdict(turn Turn, suggested Prospect, first, last bool) Verdict {
	safer := suggested.Chance-turn.Played.Chance >= clearMargin
	switch {
	case turn.Before == 1:
		return OnlyWord
	case last && turn.Played.Possible:
		return FairTry
	case last:
		return CouldNotWin
	case first && turn.Skill >= fairOpeningSkill:
		return Opening
	case turn.Skill == MaxScore:
		return Best
	case safer:
		return Safer
	case turn.Skill >= goodSkill:
		return Good
	case suggested.Leaves < turn.Played.Leaves:
		return Narrower
	case w.best.guesses < w.played.guesses:
		return Quicker
	default:
		return Good
	}
}

// luckOf scores the group that the answer was in by the share of answers that
// would have gone worse, with those that would have gone alike counting half.
// So any guess averages the middle of the scale.
func luckOf(at position, guess word, groups [][]word, drawn []word) (score int, mattered bool) {
	trouble := func(group []word) int {
		switch {
		case group[0] == guess:
			return 0
		case at.left == 1:
			// One miss is as final as another.
			return 1
		default:
			return len(group)
		}
	}
	worse, alike := 0, 0
	for _, group := range groups {
		if trouble(group) > trouble(drawn) {
			worse += len(group)
		} else if trouble(group) == trouble(drawn) {
			alike += len(group)
		}
	}
	return rounded(MaxScore*(2*worse+alike), 2*len(at.possible)), alike < len(at.possible)
}

func (l *lexicon) prospect(at position, m move) Prospect {
	answers, left := len(at.possible), 0
	for _, group := range l.split(at.possible, m.word) {
		if group[0] != m.word {
			left += len(group) * len(group)
		}
	}
	return Prospect{
		Word: l.texts[m.word], Chance: percent(answers-m.losses, answers),
		Leaves: max(1, rounded(left, answers)), Possible: slices.Contains(at.possible, m.word),
	}
}

// rounded divides to the nearest whole number. Neither number may be negative.
func rounded(dividend, divisor int) int { return (2*dividend + divisor) / (2 * divisor) }

// percent keeps 0 for none and 100 for all.
func percent(part, whole int) int {
	if part == 0 || part == whole {
		return 100 * part / whole
	}
	return min(max(rounded(100*part, whole), 1), 99)
}

func average(sum, count, ifNone int) int {
	if count == 0 {
		return ifNone
	}
	return rounded(sum, count)
}
