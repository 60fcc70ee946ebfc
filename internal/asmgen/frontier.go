package main
func frontier(){}
