package commands

import "tilebot/internal/testkit/control"

// Routes lists every control.
func Routes() (routes []control.Route) {
	for _, declared := range features.Controls {
		routes = append(routes, control.Route(declared.Route))
	}
	return routes
}
