#lang racket/base
;; Which of a submission's Racket files is the program.

(require racket/list racket/path "source.rkt")

(provide choose-file files-testing)

(struct file (name text score))

;; (non-empty-listof string) (listof symbol) -> the file, or a list of those that fit equally well
(define (choose-file names wanted)
  (cond
    [(null? (cdr names)) (car names)]
    [else
     (define files (for/list ([name names]) (examine name wanted)))
     (define useful (preferring (λ (file) (positive? (file-score file))) files))
     (define roots
       (preferring (λ (file) (not (ormap (λ (other) (requires? other file)) (remq file useful)))) useful))
     (define most (apply max (map file-score roots)))
     (define best (remove-duplicates (filter (λ (file) (= (file-score file) most)) roots) #:key file-text))
     (if (null? (cdr best)) (file-name (car best)) (map file-name best))]))

;; (listof string) (listof string) -> (listof string): those of the other files that require one of `roots` and have tests
(define (files-testing roots names)
  (define (read-all names) (for/list ([name names]) (examine name '())))
  (define others (read-all (remove* roots names)))
  (define programs (if (null? others) '() (read-all roots)))
  (for/list ([other others]
             #:when (and (regexp-match? #px"[(\\[](check|test)-" (file-text other))
                         (ormap (λ (program) (requires? other program)) programs)))
    (file-name other)))

(define (preferring good? files)
  (if (ormap good? files) (filter good? files) files))

;; The text is searched instead of read, so that a file with a slip in it is still found.
(define (examine name wanted)
  (define text (regexp-replace* #rx";[^\n]*" (source-text (path->complete-path name)) ""))
  (define (has? symbol)
    (define lead (if (eq? symbol 'big-bang) "[(\\[]" "define\\s+[(\\[]?"))
    (regexp-match? (pregexp (format "~a\\s*~a[\\s)]" lead (regexp-quote (symbol->string symbol)))) text))
  (file name text (count has? wanted)))

(define (requires? one other)
  (define name (regexp-quote (path->string (file-name-from-path (file-name other)))))
  (regexp-match? (pregexp (format "[\"/]~a\"" name)) (file-text one)))
