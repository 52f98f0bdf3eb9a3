package fakediscord

import (
	"cmp"
	"math"
	"slices"
	"strconv"
)

const mostGuildsListed = 200

type listedGuild struct {
	Guild
	Icon        null        `json:"icon"`
	Banner      null        `json:"banner"`
	Owner       bool        `json:"owner"`
	Permissions Permissions `json:"permissions,string"`
	Features    [0]string   `json:"features"`

	number uint64
}

// listGuilds gives a page of the guilds that have the bot as a member, in the order of their IDs.
// With a MaxConcurrency over 1, which is large-bot sharding, the list is in that many parts.
func (s *Server) listGuilds(c *call) (reply, *refusal) {
	after, badAfter := c.queried("after", 0)
	before, badBefore := c.queried("before", math.MaxUint64)
	limit, badLimit := c.queried("limit", mostGuildsListed)
	parts := uint64(s.opts.Gateway.MaxConcurrency)
	part, badPart := c.queried("shard", 0)
	if r := cmp.Or(badAfter, badBefore, badLimit, badPart); r != nil {
		return reply{}, r
	}
	if part >= parts || parts > 1 && !c.http.URL.Query().Has("shard") {
		return reply{}, invalid("shard", "A bot with large-bot sharding must give one from 0 to %d.", parts-1)
	}
	if limit < 1 || limit > mostGuildsListed {
		return reply{}, invalid("limit", "int value should be between 1 and %d.", mostGuildsListed)
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	page := []listedGuild{}
	for _, g := range s.world.guilds {
		if number, _ := strconv.ParseUint(g.ID, 10, 64); !g.BotAbsent && !g.CommandsOnly && after < number && number < before && g.Shard(int(parts)) == int(part) {
			page = append(page, listedGuild{Guild: g.Guild, Permissions: g.permissions(g.bot), number: number})
		}
	}
	slices.SortFunc(page, func(a, b listedGuild) int { return cmp.Compare(a.number, b.number) })
	size := min(int(limit), len(page))
	if query := c.http.URL.Query(); query.Has("before") && !query.Has("after") {
		return replyJSON(page[len(page)-size:])
	}
	return replyJSON(page[:size])
}

// queried returns a number in the call's query, or otherwise if it has none.
func (c *call) queried(name string, otherwise uint64) (uint64, *refusal) {
	query := c.http.URL.Query()
	if !query.Has(name) {
		return otherwise, nil
	}
	number, err := strconv.ParseUint(query.Get(name), 10, 64)
	if err != nil {
		return 0, invalid(name, "Value %q is not a number.", query.Get(name))
	}
	return number, nil
}
