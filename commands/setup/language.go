package setup

import (
	"context"
	"errors"
	"slices"

	"tilebot/internal/chat"
	"tilebot/internal/discord"
	"tilebot/internal/language"
	"tilebot/internal/view"
	"tilebot/state/libraries"
	"tilebot/state/setups"
)

// languageAnswer agrees to a language, and to what that does to the library at Revision.
type languageAnswer struct {
	Language language.Code
	Revision int64
	Asked    uint64
}

// changeLanguage sets the server's and tells of that, or returns the question to ask first.
func changeLanguage(
	ctx context.Context, r *chat.Request, answer languageAnswer,
) (question *discord.Message, told string, _ error) {
	_, err := r.Store.SetServerLanguage(ctx, r.Action, answer.Language, answer.Revision)
	if spoils, is := errors.AsType[libraries.LosesWordsError](err); is {
		answer.Revision = spoils.Revision
		return new(askLanguage(r.View, answer, spoils)), "", nil
	}
	if err == nil {
		r.Action.Audience.Server = answer.Language
		r.Speak()
	}
	return nil, r.Say("language.changed", "Language", r.Words.Name()), err
}

func confirmLanguage(ctx context.Context, r *chat.Request, answer languageAnswer) (chat.Reply, error) {
	answer.Asked++
	question, told, err := changeLanguage(ctx, r, answer)
	switch {
	case err != nil:
		return chat.Reply{}, err
	case question != nil:
		return chat.Update(*question).Refusing(), nil
	}
	return page(puzzlePage).apply(ctx, r, setups.Setup{}, told)
}

// askLanguage asks whether a server's language may change, although that spoils words in its library.
func askLanguage(v view.View, answer languageAnswer, spoils libraries.LosesWordsError) discord.Message {
	const room = 600
	in := v.Languages.First(answer.Language)
	removed := view.Each(spoils.Removed, v.Upper)
	altered := view.Each(spoils.Altered, func(change [2]string) string {
		return v.Upper(change[0]) + " → " + in.Upper(change[1])
	})
	answers := chat.Confirm{
		Keep:    v.Button(discord.Grey, "button.cancel", toShowSetup.ID()),
		Destroy: v.Button(discord.Red, "button.change_language", toChangeLanguage.ID(answer)),
		Other:   v.LinkButton("button.export", "/wordle-admin export"), Layout: chat.OverCancel, Asked: answer.Asked,
	}
	message := view.Panel(view.When(answer.Asked > 0, v.Say("library.changed")), discord.Embed{
		Title: v.Say("language.title", "Language", in.Name()), Color: view.Amber,
		Description: view.Paragraphs(
			view.When(len(removed) > 0, v.Count(
				"language.removes", len(removed), "Words", v.Fit(removed, len(removed), room),
			)),
			view.When(
				len(altered) > 0, v.Count("language.alters", len(altered), "Words", v.Fit(altered, len(altered), room)),
			),
			v.Say("language.unchanged"),
		),
	}, answers.Rows(v)...)
	if len(view.Fitting(removed, ", ", room)) < len(removed) || len(view.Fitting(altered, ", ", room)) < len(altered) {
		message.Files = []discord.File{{
			Name: "words.txt", Description: v.Say("language.file"),
			Data: []byte(view.Lines(slices.Concat(removed, altered)...) + "\n"),
		}}
	}
	return message
}
