/* What one change's failure does to the changes around it. */
#include "fixture.h"

#include "arbiter/support/memory.h"
#include "store/sql.h"
#include "store/writer.h"

enum { CHANGES = 3 };

typedef struct {
    int number;
    ErrorKind fails_with, answer;
} Change;

static bool write_number(Store *store, void *content, Error *error) {
    const Change *change = content;
    return sql_run(store, "INSERT INTO numbers VALUES (?)", VALUES(sql_number(change->number)),
                   error) &&
           (!change->fails_with || error_set(error, change->fails_with, "not-now"));
}

static void note_answer(void *answered, void *content, const Error *failure) {
    ((Change *)content)->answer = failure ? failure->kind : ERROR_NONE;
    ++*(int *)answered;
}

/* The first two share a transaction, and the second fails. */
static void write_changes(Fixture *f, ErrorKind kind, void (*send)(Writer *, WriteJob),
                          const ErrorKind *answers) {
    Change changes[CHANGES] = {{.number = 1}, {.number = 2, .fails_with = kind}, {.number = 3}};
    int answered = 0;
    run_sql(f, "DROP TABLE IF EXISTS numbers; CREATE TABLE numbers (number)");
    Loop *loop = loop_new(&f->error);
    Writer *writer = writer_start(f->store, loop, &f->error);
    expect_done(f, writer);
    writer_send_soon(writer, (WriteJob){write_number, note_answer, &answered, &changes[0]});
    send(writer, (WriteJob){write_number, note_answer, &answered, &changes[1]});
    writer_send(writer, (WriteJob){write_number, note_answer, &answered, &changes[2]});
    while (answered < CHANGES)
        loop_step(loop);
    writer_stop(writer);
    loop_free(loop);
    for (int i = 0; i < CHANGES; i++)
        assert_int_equal(changes[i].answer, answers[i]);
}

static void a_refused_change_is_undone_alone(void **state) {
    const ErrorKind kinds[] = {ERROR_INPUT, ERROR_NOT_FOUND, ERROR_REFUSED, ERROR_ILLEGAL};
    for (int i = 0; i < COUNT_OF(kinds); i++) {
        write_changes(*state, kinds[i], writer_send,
                      (ErrorKind[]){ERROR_NONE, kinds[i], ERROR_NONE});
        expect_rows(*state, "SELECT number FROM numbers", "1;3");
    }
}

static void the_machines_fault_fails_its_transaction_and_all_later_ones(void **state) {
    write_changes(*state, ERROR_SYSTEM, writer_send,
                  (ErrorKind[]){ERROR_SYSTEM, ERROR_SYSTEM, ERROR_SYSTEM});
    expect_rows(*state, "SELECT count(*) FROM numbers", "0");
}

static void so_does_any_fault_of_a_change_that_nobody_waits_on(void **state) {
    write_changes(*state, ERROR_INPUT, writer_send_soon,
                  (ErrorKind[]){ERROR_INPUT, ERROR_INPUT, ERROR_INPUT});
    expect_rows(*state, "SELECT count(*) FROM numbers", "0");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STORE_TEST(a_refused_change_is_undone_alone),
        STORE_TEST(the_machines_fault_fails_its_transaction_and_all_later_ones),
        STORE_TEST(so_does_any_fault_of_a_change_that_nobody_waits_on),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
