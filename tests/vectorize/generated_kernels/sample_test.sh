#!/usr/bin/env bash
# A few generated kernels give the same results under every method as on another OpenCL platform.
exec bash "$(dirname "$0")/campaign.sh" 6
