apiVersion: v2
name: tieout
description: Equity research from SEC filings, with every sentence cited and every figure tied out.
version: 0.2.0
appVersion: 0.2.0
kubeVersion: ">=1.30.0-0"
