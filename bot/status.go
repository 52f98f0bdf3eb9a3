package bot

import (
	"io"
	"net/http"
	"strconv"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"tilebot/internal/discord"
	"tilebot/state"
)

// metrics holds what /metrics shows. No label takes a value from a user.
type metrics struct {
	registry       *prometheus.Registry
	interactions   *prometheus.CounterVec
	acknowledge    prometheus.Histogram
	discordErrors  *prometheus.CounterVec
	recaps         *prometheus.CounterVec
	reminders      *prometheus.CounterVec
	deletions      *prometheus.CounterVec
	gateway        *prometheus.GaugeVec
	backupFailures prometheus.Counter
}

func newMetrics() *metrics {
	registry := prometheus.NewRegistry()
	registry.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	in := promauto.With(registry)
	counter := func(name, help string, labels ...string) *prometheus.CounterVec {
		return in.NewCounterVec(prometheus.CounterOpts{Name: name, Help: help}, labels)
	}
	return &metrics{
		registry:     registry,
		interactions: counter("tilebot_interactions_total", "Interactions by command and outcome.", "command", "outcome"),
		recaps:       counter("tilebot_recaps_total", "Daily recaps by outcome.", "outcome"),
		reminders:    counter("tilebot_reminders_total", "Reminders by outcome.", "outcome"),
		deletions: counter("tilebot_deletions_total",
			"Players and servers whose data was deleted as no longer needed.", "of"),
		discordErrors: counter("tilebot_discord_errors_total",
			"Failed calls to Discord, by HTTP status (0: no answer) and Discord's code.", "status", "code"),
		acknowledge: in.NewHistogram(prometheus.HistogramOpts{
			Name: "tilebot_acknowledge_seconds", Help: "Time from receiving an interaction to sending its first reply.",
			Buckets: []float64{.001, .0025, .005, .01, .025, .05, .1, .25, .5, 1, 2, 3},
		}),
		gateway: in.NewGaugeVec(prometheus.GaugeOpts{
			Name: "tilebot_gateway_ready", Help: "1 while the shard is connected.",
		}, []string{"shard"}),
		backupFailures: in.NewCounter(prometheus.CounterOpts{
			Name: "tilebot_backup_failures_total", Help: "Failed tries at the embedded store's daily backup.",
		}),
	}
}

func (m *metrics) watchStore(store *state.Store) {
	in := promauto.With(m.registry)
	in.NewCounterFunc(prometheus.CounterOpts{
		Name: "tilebot_transaction_conflicts_total", Help: "Transactions that lost a race and ran again.",
	}, func() float64 { return float64(store.DB.Conflicts()) })
	in.NewGaugeFunc(prometheus.GaugeOpts{
		Name: "tilebot_sweeper_backlog", Help: "Work that the latest sweep found waiting.",
	}, func() float64 { return float64(store.DB.Swept()) })
	in.NewCounterFunc(prometheus.CounterOpts{
		Name: "tilebot_store_losses_total", Help: "Times that Redis was found to have lost data.",
	}, func() float64 { return float64(store.Losses()) })
}

func (m *metrics) discordFailed(err *discord.Error) {
	m.discordErrors.WithLabelValues(strconv.Itoa(err.Status), strconv.Itoa(err.Code)).Inc()
}

func (b *bot) statusHandler() http.Handler {
	mux := http.NewServeMux()
	mux.Handle("GET /metrics", promhttp.HandlerFor(b.metrics.registry, promhttp.HandlerOpts{}))
	mux.HandleFunc("GET /healthz", func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, "ok\n") })
	mux.HandleFunc("GET /readyz", func(w http.ResponseWriter, r *http.Request) {
		if err := b.unready(r.Context(), failureShows); err != nil {
			http.Error(w, err.Error(), http.StatusServiceUnavailable)
			return
		}
		_, _ = io.WriteString(w, "ready\n")
	})
	return mux
}
