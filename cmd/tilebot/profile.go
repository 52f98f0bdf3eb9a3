//go:build cpuprofile

package main

import (
	"os"
	"runtime/pprof"
)

// startProfile writes a CPU profile to the file that CPU_PROFILE names. Only the
// benchmark builds with this file.
func startProfile() (stop func()) {
	file, err := os.Create(os.Getenv("CPU_PROFILE"))
	if err == nil {
		err = pprof.StartCPUProfile(file)
	}
	if err != nil {
		panic(err)
	}
	return pprof.StopCPUProfile
}
