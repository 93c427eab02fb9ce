/* The host against its streams, one stream against another, and errors that nobody asks for. */

__managed__ int managed_count;

PROGRAM(host_reads_too_soon)
{
    int *counts;
    cudaMallocManaged(&counts, 64 * sizeof *counts);
    counts[0] = counts[40] = 0;
    add_one<<<1, 32>>>(counts);
    counts[40] = 5;
    cudaDeviceSynchronize();
    add_one<<<1, 32>>>(counts);
    printf("%d\n", counts[0]); /* @too-soon */
}

PROGRAM(host_reads_a_variable_too_soon)
{
    add_one<<<1, 1>>>(&managed_count);
    printf("%d\n", managed_count); /* @variable-too-soon */
}

PROGRAM(host_reuses_a_buffer_too_soon)
{
    volatile int *staging;
    cudaMallocHost((void **)&staging, sizeof *staging);
    *staging = 1;
    cudaMemcpyAsync(cells, (int *)staging, sizeof *cells, cudaMemcpyHostToDevice);
    printf("reading is fine: %d\n", *staging);
    *staging = 2; /* @reused */
}

PROGRAM(host_follows_a_device_pointer)
{
    add_one<<<1, 32>>>(cells);
    printf("%d\n", cells[3]); /* @device-pointer */
}

enum linkage {
    NO_LINK,
    BY_EVENT,
    BY_HOST,
    BY_DEFAULT_STREAM
};

__global__ void copy_cell(int *to, const int *from)
{
    *to = *from; /* @consumer */
}

static void produce_and_consume(linkage link, unsigned flags, bool by_copy)
{
    cudaStream_t first, second;
    cudaEvent_t done;
    int *result;
    cudaMallocHost(&result, sizeof *result);
    cudaStreamCreateWithFlags(&first, flags);
    cudaStreamCreateWithFlags(&second, flags);
    cudaEventCreate(&done);
    cudaDeviceSynchronize();
    add_one<<<1, 1, 0, first>>>(cells);
    add_one<<<1, 1, 0, second>>>(cells + 1);
    cudaEventRecord(done, first);
    if (link == BY_EVENT)
        cudaStreamWaitEvent(second, done);
    if (link == BY_HOST)
        cudaEventSynchronize(done);
    if (link == BY_DEFAULT_STREAM)
        add_one<<<1, 1>>>(cells + 2);
    if (by_copy)
        cudaMemcpyAsync(result, cells, 4, cudaMemcpyDeviceToHost, second); /* @copy-consumer */
    else
        copy_cell<<<1, 1, 0, second>>>(result, cells);
    cudaStreamSynchronize(second);
    printf("result %d\n", *result);
}

PROGRAM(streams_are_linked)
{
    for (linkage link : {BY_EVENT, BY_HOST, BY_DEFAULT_STREAM})
        for (bool by_copy : {false, true})
            produce_and_consume(link, cudaStreamDefault, by_copy);
}

PROGRAM(kernels_on_two_streams)
{
    produce_and_consume(NO_LINK, cudaStreamDefault, false);
}

PROGRAM(default_stream_does_not_link_these)
{
    produce_and_consume(BY_DEFAULT_STREAM, cudaStreamNonBlocking, true);
}

PROGRAM(kernel_overtakes_a_fill)
{
    cudaStream_t first, second;
    cudaStreamCreate(&first);
    cudaStreamCreate(&second);
    cudaMemsetAsync(cells, 1, sizeof *cells, first);
    copy_cell<<<1, 1, 0, second>>>(cells + 1, cells);
}

static void upload_and_consume(const int *source, unsigned flags)
{
    cudaStream_t stream;
    cudaStreamCreateWithFlags(&stream, flags);
    cudaMemcpy(cells, source, sizeof *cells, cudaMemcpyDefault);
    copy_cell<<<1, 1, 0, stream>>>(cells + 1, cells);
    cudaStreamSynchronize(stream);
    print_cell(cells + 1);
}

PROGRAM(uploads_arrive_in_time)
{
    int pageable = 7, *pinned;
    cudaMallocHost(&pinned, sizeof *pinned);
    *pinned = 8;
    upload_and_consume(&pageable, cudaStreamDefault);
    upload_and_consume(pinned, cudaStreamNonBlocking);
}

PROGRAM(kernel_overtakes_an_upload)
{
    int pageable = 7;
    upload_and_consume(&pageable, cudaStreamNonBlocking);
}

PROGRAM(kernel_overtakes_a_copy_on_the_device)
{
    upload_and_consume(cells + 2, cudaStreamNonBlocking);
}

PROGRAM(copy_overtakes_an_upload)
{
    int value = 7;
    cudaStream_t stream;
    cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking);
    cudaMemcpy(cells, &value, sizeof value, cudaMemcpyHostToDevice);
    cudaMemcpyAsync(&value, cells, sizeof value, cudaMemcpyDefault, stream); /* @fetched */
}

PROGRAM(failed_launch_is_ignored)
{
    add_one<<<1, 2048>>>(cells); /* @too-wide */
    cudaDeviceSynchronize();
}

PROGRAM(failed_launch_is_noticed)
{
    add_one<<<1, 2048>>>(cells);
    puts(cudaGetErrorName(cudaGetLastError()));
}

PROGRAM(fill_is_too_long)
{
    cudaMemset(cells + 1, 0, CELLS * sizeof *cells); /* @long-fill */
}

__global__ void count_with_host(int *count)
{
    atomicAdd_system(count, 1);
}

PROGRAM(host_joins_in_with_atomics)
{
    count_with_host<<<2, 32>>>(&managed_count);
    __sync_fetch_and_add(&managed_count, 1);
    cudaDeviceSynchronize();
    printf("result %d\n", managed_count);
}
