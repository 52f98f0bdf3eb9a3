// Package analysis reviews a Wordle game: the skill and luck of each guess, and
// which everyday word would have given a better chance of winning.
//
// It takes every answer that fits the rows to be equally likely, and the
// language's answers to be the everyday words.
package analysis

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"tilebot/internal/game/wordle"
	"tilebot/internal/language"
)

// Review judges each guess of a game, whose answer must be one of in's.
// The guesses must be as many of its letters, and need not be in the dictionary.
// Errors quote neither, so they may be logged.
//
// The same game always gets the same report. Review runs on the calling
// goroutine, keeps nothing between calls, and returns ctx's error soon after
// ctx ends.
func Review(ctx context.Context, game wordle.Game, in *language.Language) (Report, error) {
	return review(ctx, game, in, usualEffort)
}

func review(ctx context.Context, game wordle.Game, in *language.Language, allowed effort) (Report, error) {
	everyday := slices.DeleteFunc(slices.Clone(in.Answers(game.Length())), in.Blocked)
	if err := check(game, in, everyday); err != nil {
		return Report{}, err
	}
	words := newLexicon(in.Letters(), everyday, game.Guesses)
	// A turn's search passes through the positions of the next, so what it learns is kept.
	thorough, quick := newSearch(ctx, words, true), newSearch(ctx, words, false)
	answer := words.find(game.Answer)
	at := position{possible: words.answers(), left: wordle.Attempts + game.Extra, hard: game.Hard}

	var turns []Turn
	var skill, luck, chancyTurns int
	for i, text := range game.Guesses {
		guess := words.find(text)
		weighed := weigh(thorough, quick, at, guess, allowed)
		if err := ctx.Err(); err != nil {
			return Report{}, err
		}
		groups := words.split(at.possible, guess)
		drawn := groups[slices.IndexFunc(groups, func(group []word) bool { return slices.Contains(group, answer) })]
		turn := Turn{
			Skill: weighed.skill(), Luck: evenLuck, Before: len(at.possible), After: len(drawn), Exact: weighed.exact,
			Played: words.prospect(at, weighed.played),
		}
		if score, mattered := luckOf(at, guess, groups, drawn); mattered {
			turn.Luck = score
			luck, chancyTurns = luck+score, chancyTurns+1
		}
		if guess == answer {
			turn.Verdict, turn.Skill = Solved, MaxScore
		} else {
			suggested := words.prospect(at, weighed.best)
			if turn.Verdict = weighed.verdict(turn, suggested, i == 0, at.left == 1); turn.Verdict.Advises() {
				turn.Suggested = suggested
			}
		}
		skill += turn.Skill
		turns = append(turns, turn)
		at = words.after(at, guess, drawn)
	}
	return Report{turns, average(skill, len(turns), 0), average(luck, chancyTurns, evenLuck)}, nil
}

func check(game wordle.Game, in *language.Language, answers []string) error {
	if !slices.Contains(answers, game.Answer) {
		return errors.New("the answer is not in the built-in word list")
	}
	for i, guess := range game.Guesses {
		if language.Length(guess) != game.Length() || !in.Spells(guess) {
			return fmt.Errorf("guess %d is not %d letters of the alphabet", i+1, game.Length())
		}
		before := game
		if before.Guesses = game.Guesses[:i]; before.Over() {
			return fmt.Errorf("guess %d comes after the end of the game", i+1)
		}
	}
	return nil
}
