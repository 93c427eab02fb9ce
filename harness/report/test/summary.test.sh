#!/usr/bin/env bash
# The summary hides no case, and sets each against its fastest peer. No figure here was measured.
source harness/test/expect.sh

# table NAME COMMIT: reads lines of name, type, n, clock, µs (0 for a failed row), peers and version.
table() {
    printf 'card: Card\ncub: 1.2.3\ncommit: %s\n' "$2" >"$work/$1.txt"
    awk -v OFS=, '{ line[NR] = $0 } END {
        print "name,type,n,clock,median_us,p10_us,p90_us,samples,gb_per_s,ok,peers,version,device,rows"
        for (i = 1; i <= NR; i++) {
            split(line[i], f, " ")
            gsub(/\//, " ", f[6])
            us = f[5] ? f[5] : ""
            print f[1], f[2], f[3], f[4], us, us, us, 9, us, (us != ""), f[6], f[7], (f[1] ~ /host/ ? "CPU" : "Card"), NR
        } }' >"$work/$1.csv"
}

table a first <<END
cub::Sum f32 1024 gpu 12 - 9.9.9
cub::Sum f32 1024 call 1 -
cub::Sum+copy f32 1024 call 40 -
thrust::reduce f32 1024 call 90 -
wf_sum_async f32 1024 gpu 10 cub::Sum
wf_sum_async f32 1024 call 99 cub::Sum
wf_sum f32 1024 call 20 cub::Sum/thrust::reduce
wf_sum+host f32 1024 call 1 thrust::reduce
END
table b second <<END
cub::Sum+busy u64 4096 gpu 10 - 4.5.6
read-ceiling u64 4096 gpu 1 -
wf_sum_async+busy u64 4096 gpu 40 read-ceiling/cub::Sum+busy
wf_sum_exact_async+busy u64 4096 gpu 0 cub::Sum+busy
cudnnSoftmaxForward bf16 4096 gpu 30 - 9.8.7
wf_softmax_async bf16 4096 gpu 10 cudnnSoftmaxForward
END
run "$BUILD/bin/summary" "$work"
# shellcheck disable=SC2016 # Markdown's quotes
{
    expect 'the worst case of any table stands beside the best' success \
        '| `wf_sum` | 3 | 0.25× | u64, 2^12, +busy; CUB 4.5.6 | 2.00× | f32, 2^10, call clock; CUB 1.2.3 and a copy |'
    expect 'cuDNN is a peer too' success '| `wf_softmax` | 1 | 3.00× | bf16, 2^12; cuDNN 9.8.7 |'
    expect 'a failed row is the worst' success '| `wf_sum_exact` | 1 | FAILED |'
    expect 'every commit is named' success 'Card, measured at commit `first` and `second`:'
}
rm "$work/b.txt"
run "$BUILD/bin/summary" "$work"
expect 'a table with no conditions is refused' failure 'b.txt is missing'
