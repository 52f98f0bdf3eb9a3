//go:build !cpuprofile

package main

func startProfile() (stop func()) { return func() {} }
