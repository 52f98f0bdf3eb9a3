package main

import (
	"context"
	"fmt"
	"strconv"
	"strings"
)

// startCluster returns the masters of a Redis Cluster, once they all serve.
func (l *lab) startCluster(ctx context.Context) (nodes []*redisServer, _ error) {
	const masters, slots = 3, 16384
	for i := range masters {
		bus, err := freeAddress()
		if err != nil {
			return nil, err
		}
		l.clusterNodes++
		node, err := l.startRedis(ctx, "--cluster-enabled", "yes", "--cluster-port", strconv.Itoa(bus.Port),
			"--cluster-config-file", fmt.Sprintf("nodes-%d.conf", l.clusterNodes))
		if err != nil {
			return nil, err
		}
		if err := node.client.ClusterAddSlotsRange(ctx, i*slots/masters, (i+1)*slots/masters-1).Err(); err != nil {
			return nil, err
		}
		host, port, _ := strings.Cut(node.client.Options().Addr, ":")
		for _, earlier := range nodes {
			if err := earlier.client.Do(ctx, "cluster", "meet", host, port, bus.Port).Err(); err != nil {
				return nil, err
			}
		}
		nodes = append(nodes, node)
	}
	return nodes, poll(ctx, func() (bool, error) {
		for _, node := range nodes {
			info, err := node.client.ClusterInfo(ctx).Result()
			if !strings.Contains(info, "cluster_state:ok") {
				return false, err
			}
		}
		return true, nil
	})
}
