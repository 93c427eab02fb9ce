#!/usr/bin/env bash
# What the simulator says of the small programs in seen/, right and wrong. For another machine, set
# CC, CXX and SIM_BUILD to a cross build, and EMULATOR to what runs its programs.
source harness/test/expect.sh
here=harness/sim/test/seen
read -ra emulator <<<"${EMULATOR-}"
harness/sim/simcc $here/main.cu -o "$work/seen" || exit

# at MARK: the file and line of the comment "@MARK".
at() {
    grep -n "/\* @$1 \*/" $here/* | cut -d: -f1,2
}

# Each takes a program's name, then what its message must say.
right() {
    try "${emulator[@]}" "$work/seen" "$1"
    expect "$1" success 'no fault found.' '!warning' "${@:2}"
}
warned() {
    try "${emulator[@]}" "$work/seen" "$1"
    expect "$1" success "$(at "$2"): warning: $3" 'no fault found, 1 warning.' "${@:4}"
}
wrong() {
    try "${emulator[@]}" "$work/seen" "$1"
    ((status == 70)) || said="status $status"
    expect "$1" failure "$(at "$2"): $3" "${@:4}"
}

right lock_with_both_fences 'result 1344'
wrong second_holder_has_no_fence locked 'a lock with no fence after it' 'total[0]'
wrong first_holder_has_a_block_fence locked 'a lock with no fence after it'
wrong lock_given_back_early locked 'a lock given back with no fence'
right block_atomics_in_one_block 'result 100'
wrong block_atomics_in_two block-atomic 'an atomic of too small a scope'
right fences_around_barriers 'result 360'
warned no_fence_after_the_signal part-read 'a signal with no fence after it'
wrong no_fence_before_the_signal part-stored 'a result published with no fence'
warned volatile_parts_with_no_fence part-stored 'a result published with no fence'
right volatile_stores_agree
wrong volatile_stores_differ volatile-store 'race between blocks'
wrong volatile_update volatile-store 'a plain update where an atomic is needed'
wrong volatile_warp_sum_in_global_memory lockstep 'race within a warp' lockstep
warned volatile_warp_sum_waits_once two-steps 'race within a warp'
right volatile_warp_sum_waits_twice 'result 32'
right lanes_pass_a_volatile_flag 'result 120'
right compare_and_swap_loops 'result 20010 result 25600'
warned read_filters_a_maximum filter 'race between blocks' harmless
wrong read_beside_atomics peek 'race between blocks'
SIM_RACES=warn warned read_beside_atomics peek 'race between blocks'
wrong slot_reused_too_soon slot-read 'race on shared memory' '!atomicAdd' "called from $(at slot-stored)"
warned all_set_the_same_value scale-read 'race' 'the same as before'
wrong update_is_lost slot-updated 'a plain update where an atomic is needed' atomicAdd
wrong helper_runs_off_the_end in-helper 'out of bounds' 'results[8] here, but results has room for 8' \
    "called from $(at calls-helper) launched from $(at launches-helper)"
((${#emulator[@]})) || right random_kernels '0 wrong, of both kinds'

right unset_variable_is_not_used 'result 1'
wrong unset_variable_is_used unset 'a variable is read before it is set' 'reads chosen'
right array_is_set
wrong array_is_partly_set unset-array 'a variable is read before it is set' 'parts[3]'
right absent_lanes_are_not_used 'result 100'
wrong absent_lanes_are_used narrow-mask 'a shuffle from a lane that is not taking part'
warned full_mask_in_a_small_block narrow-mask 'a shuffle from a lane that is not taking part' 'result 100'
wrong full_mask_reaches_absent_lanes narrow-mask 'a shuffle from a lane that is not taking part' 'no such thread'
warned mask_is_asked_for fold 'a shuffle whose mask is __activemask()'
warned distance_is_a_whole_warp fold 'a shuffle over more than a warp' 'its own value'
warned distance_is_a_float swapped "a shuffle's arguments look swapped"
warned unwritten_shared_is_not_used half 'a read of memory that nothing wrote' 'result 1'
wrong unwritten_shared_is_printed half 'a read of memory that nothing wrote' 'depend on it'
warned warm_up_on_fresh_memory add-one 'a read of memory that nothing wrote' 'result 1'
right host_clears_managed_memory 'result 1'
warned managed_memory_is_taken_for_zero add-one 'a read of memory that nothing wrote' 'counts[7]' managed
warned pinned_memory_goes_to_the_wrong_free wrong-free 'a call that fails' cudaFreeHost
right shuffles_and_votes_have_no_mask 'result 240036'
try harness/sim/simcc -arch=sm_75 -c $here/main.cu -o "$work/refused.o"
expect a_newer_card_needs_masks failure error __shfl_xor
right conversion_and_shift_fit
warned float_does_not_fit converted 'a number that does not fit its integer type' clamps
warned shift_is_too_far shifted 'a shift by too many bits'
warned variable_is_passed_by_name by-name 'a kernel is given the address of a static variable' tally
right variable_is_passed_by_its_address 'result 1'
right local_array_is_near_the_limit 'result 119999'
right padding_is_copied_back
warned unwritten_items_are_copied_back copy-back 'a copy of memory that nothing wrote' 'items[5] to items[7]'

wrong host_reads_too_soon too-soon 'the host has not waited' 'counts[0]' add_one
wrong host_reads_a_variable_too_soon variable-too-soon 'the host has not waited' managed_count
wrong host_reuses_a_buffer_too_soon reused 'the host has not waited' 'reading is fine'
wrong host_follows_a_device_pointer device-pointer 'the host uses device memory' 'cells[3]'
right host_joins_in_with_atomics 'result 65'
right streams_are_linked 'result 6'
wrong kernels_on_two_streams consumer 'race between streams' 'from[0]' add_one
wrong default_stream_does_not_link_these copy-consumer 'race between streams'
wrong kernel_overtakes_a_fill consumer 'race between streams' 'a copy or fill'
right uploads_arrive_in_time 'result 7 result 8'
warned kernel_overtakes_an_upload consumer 'race between streams' 'before its data has arrived' 'result 7'
warned kernel_overtakes_a_copy_on_the_device consumer 'race between streams'
warned copy_overtakes_an_upload fetched 'race between streams'
wrong failed_launch_is_ignored too-wide 'a launch that failed, and was never checked' 2048
warned fill_is_too_long long-fill 'a call that fails' 'no room for 16384 bytes'
right failed_launch_is_noticed cudaErrorInvalidConfiguration

wrong loop_repeats_itself endless 'the kernel never ends'
right loop_is_only_long 'result 5'
wrong few_blocks_meet grid-wait 'a block waits for one that may not have started'
wrong many_blocks_meet grid-wait 'a block waits for one that may not have started'
wrong blocks_wait_in_vain grid-wait 'the kernel never ends'
right cooperative_blocks_meet 'result 8'
right chain_by_ticket 'result 500'
wrong chain_by_block_number chain 'a block waits for one that may not have started'
right polling_is_bounded
right another_host_thread_answers 'result 9'

SIM_CORES=3 right large_sum 'result right' 'of 8192 blocks' 'WATCH=all'
SIM_CORES=2 right long_strides_take_turns 'result right' 'WATCH=all'
warned host_reads_an_unwatched_result unwatched-result 'the host has not waited'
wrong last_block_strays stray 'out of bounds in global memory' 'block 3999'
wrong unwatched_block_strays_far stray 'out of bounds in global memory' 'block 1234' 'not watched'
SIM_WATCH=all wrong every_block_is_needed_to_see_this stray 'out of bounds in global memory' 'block 1234'
((${#emulator[@]})) || right records_stay_small 'result small'

harness/sim/simcc harness/sim/test/twins/*.cu -o "$work/twins"
try "${emulator[@]}" "$work/twins"
expect both_copies_act_as_one success 'thrown total 66000028, calls 1 then 4' 'WATCH=all'

# With -G the host code is watched too, and so is checked in another way.
harness/sim/simcc -G $here/main.cu -o "$work/seen" || exit
{
    wrong host_reads_too_soon too-soon 'the host has not waited'
    wrong host_follows_a_device_pointer device-pointer 'the host uses device memory'
    right another_host_thread_answers 'result 9'
} | sed -E 's/^\w+ \w+/&_with_G/'

if ((${#emulator[@]} == 0)) && has gdb gdb_stops_at_the_fault; then
    try gdb -nx -batch -iex 'set debuginfod enabled off' -ex run -ex backtrace --args "$work/seen" helper_runs_off_the_end
    expect gdb_stops_at_the_fault success 'value=1) at' "$(at in-helper) #" "$(at calls-helper) #"
fi
