package players

import (
	"cmp"
	"context"
	"time"

	"tilebot/internal/game/ids"
	"tilebot/internal/game/retention"
	"tilebot/internal/language"
	"tilebot/internal/store"
	"tilebot/state/core"
	"tilebot/state/servers"
)

type chosenLanguage struct {
	Code language.Code `json:"code"`
}

// languages are apart from the players' large records, since every interaction reads one.
var languages = store.Declare[ids.Player](&Schema, store.Kind[chosenLanguage]{Name: "language", Personal: true})

// Uses say for how long each player and server has been away, and when to review that.
var (
	PlayerUses = declareUses[ids.Player]("seen", retention.Players, core.PlayerReview, store.Kind[retention.Use]{Personal: true})
	ServerUses = declareUses[ids.Server]("used", retention.Servers, core.ServerReview, store.Kind[retention.Use]{Review: core.ServerReview})
)

func declareUses[O ~uint64](name string, rule retention.Rule, review store.JobKind, kind store.Kind[retention.Use]) store.Records[O, retention.Use] {
	kind.Name, kind.Jobs = name, func(r *store.Record[retention.Use]) store.Jobs {
		return store.JobOf(review, r.Key.Owner()).At(rule.Next(r.Data))
	}
	return store.Declare[O](&Schema, kind)
}

// LanguageOf returns the language that a player has chosen, if any.
func LanguageOf(t *store.Txn, id ids.Player) language.Code { return languages.At(id).Open(t).Data.Code }

// SetLanguage has the acting player spoken to in a language. The empty code undoes that.
func (s Players) SetLanguage(ctx context.Context, action core.Action, code language.Code) error {
	if err := s.CheckLanguage(code); err != nil {
		return err
	}
	ref := languages.At(action.Player)
	// The player's record may have had this action already, for their other settings.
	return s.Act(ctx, action.Again(), ToLook, func(a *Actor) error {
		if r := ref.Open(a.Txn); !r.Has(action.Stamp()) {
			r.Data.Code = code
			r.Save(a.Txn, action.Stamp())
		}
		return nil
	}, ref.Key)
}

// Listen fills in the action's Audience. An action on the player's own record or memory game does
// so too, in the round trip that it makes anyway.
func (s Players) Listen(ctx context.Context, action core.Action) error {
	s.DB.Played(action.At)
	if heard(action) {
		return nil
	}
	r := s.DB.Reader(ctx)
	r.Load(AudienceKeys(action)...)
	s.Hear(r, action)
	return r.Err()
}

func heard(action core.Action) bool { return action.Audience != nil && action.Audience.Settings != nil }

// AudienceKeys returns what a transaction that calls [Players.Hear] should have ready.
func AudienceKeys(action core.Action) []store.Key {
	if heard(action) {
		return nil
	}
	return []store.Key{
		languages.At(action.Player).Key.Unwatched(), PlayerUses.At(action.Player).Key.Unwatched(),
		servers.Records.At(action.Server).Key.Unwatched(), ServerUses.At(action.Server).Key.Unwatched(),
	}
}

// Hear reads the action's Audience, unless that has been done. It comes before the action does anything,
// and counts as a use by its player and in its server, so that no deletion can take what it then does.
func (s Players) Hear(r *store.Reader, action core.Action) {
	if heard(action) {
		action.Audience.Settings.Lend(r)
		return
	}
	audience, server := cmp.Or(action.Audience, &core.Audience{}), servers.Records.At(action.Server).Read(r)
	audience.Player, audience.Server = languages.At(action.Player).Read(r).Data.Code, server.Data.Language
	s.noteUse(r, PlayerUses.At(action.Player), retention.Players, action.At)
	s.noteUse(r, ServerUses.At(action.Server), retention.Servers, action.At)
	if r.Err() == nil {
		audience.Settings = server
	}
}

func (s Players) noteUse(r *store.Reader, ref store.Ref[retention.Use], rule retention.Rule, at time.Time) {
	if ref.Key.Owner() == 0 || ref.Read(r).Data.Covers(at) || r.Err() != nil {
		return
	}
	_, err := ref.Update(r.Context(), s.DB, store.Stamp{}, func(_ *store.Txn, use *store.Record[retention.Use]) error {
		if !use.Data.Covers(at) {
			use.Data = rule.Used(at)
		}
		return nil
	})
	r.Fail(err)
}
