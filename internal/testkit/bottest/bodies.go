package bottest

import (
	"crypto/sha256"
	"sync"

	"tilebot/internal/fakediscord/apispec"
)

// soundBodies holds a digest of each request that has fitted Discord's OpenAPI description.
var soundBodies sync.Map

// bodyChecker returns a check against that description, or nil if it is absent. Checking is slow,
// and every bot sends the same large list of commands, so a body that has passed is not checked again.
func bodyChecker() func(method, route string, body []byte) error {
	check := apispec.Checker()
	if check == nil {
		return nil
	}
	return func(method, route string, body []byte) error {
		digest := sha256.Sum256(append([]byte(method+" "+route+" "), body...))
		if _, passed := soundBodies.Load(digest); passed {
			return nil
		}
		if err := check(method, route, body); err != nil {
			return err
		}
		soundBodies.Store(digest, true)
		return nil
	}
}
