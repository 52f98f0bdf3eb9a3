package fakediscord

import "time"

func (s *Server) getUser(*call) (reply, *refusal) { return replyJSON(s.bot.wire()) }

func (s *Server) getApplication(*call) (reply, *refusal) {
	app := struct {
		ID           string              `json:"id"`
		Name         string              `json:"name"`
		Description  string              `json:"description"`
		Icon         null                `json:"icon"`
		Flags        int                 `json:"flags"`
		Bot          wireUser            `json:"bot"`
		BotPublic    bool                `json:"bot_public"`
		VerifyKey    string              `json:"verify_key"`
		Endpoint     *string             `json:"interactions_endpoint_url"`
		Integrations map[string]struct{} `json:"integration_types_config"`
	}{
		ID: s.bot.ID, Name: s.bot.Username, Bot: s.bot.wire(), BotPublic: true,
		VerifyKey: s.PublicKey(), Integrations: map[string]struct{}{guildOwner: {}},
	}
	if s.opts.UserInstall {
		app.Integrations[userOwner] = struct{}{}
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(s.endpoints) > 0 {
		app.Endpoint = new(s.endpoints[0])
	}
	return replyJSON(app)
}

type gatewayInfo struct {
	URL    string       `json:"url"`
	Shards int          `json:"shards,omitempty"`
	Limit  sessionLimit `json:"session_start_limit,omitzero"`
}

type sessionLimit struct {
	Total          int   `json:"total"`
	Remaining      int   `json:"remaining"`
	ResetAfter     int64 `json:"reset_after"`
	MaxConcurrency int   `json:"max_concurrency"`
}

func (s *Server) getGateway(*call) (reply, *refusal) {
	return replyJSON(gatewayInfo{URL: s.gateway.origin + gatewayPath})
}

func (s *Server) getGatewayBot(*call) (reply, *refusal) {
	g := s.gateway
	g.mu.Lock()
	defer g.mu.Unlock()
	g.renewBudget()
	return replyJSON(gatewayInfo{
		URL:    g.origin + gatewayPath,
		Shards: g.opts.Shards,
		Limit:  sessionLimit{dailyIdentifies, g.identifiesLeft, time.Until(g.budgetResets).Milliseconds(), g.opts.MaxConcurrency},
	})
}
