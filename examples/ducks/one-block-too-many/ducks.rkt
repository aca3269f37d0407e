#lang htdp/isl+
;; An example submission written for playmark.
;; Its fault: gen-blocks stops below 0 instead of at 0, so every wall has one block too many.

(require 2htdp/image)
(require 2htdp/universe)

(define-struct duck (loc dx dy))
(define-struct block (x y col))      ; x and y give the top-left corner
(define-struct game (launch blocks))

(define SIZE 30)
(define HOME (make-posn 200 400))
(define BACKDROP
  (place-image (rectangle 8 200 "solid" "brown") 200 500
               (rectangle 800 600 "solid" "lightcyan")))

; Arithmetic on posns
(define (plus a b) (make-posn (+ (posn-x a) (posn-x b)) (+ (posn-y a) (posn-y b))))
(define (times k a) (make-posn (* k (posn-x a)) (* k (posn-y a))))
(define (from-home p) (plus p (times -1 HOME)))

; The slingshot, from last time
(define (slingshot-position x y)
  (local [(define v (from-home (make-posn x y)))
          (define len (sqrt (+ (sqr (posn-x v)) (sqr (posn-y v)))))]
    (plus HOME (times (/ 80 (max 80 len)) v))))

(define (fling-duck p)
  (local [(define v (times -4 (from-home p)))]
    (make-duck p (posn-x v) (posn-y v))))

(define (step-duck t d)
  (make-duck (plus (duck-loc d) (times t (make-posn (duck-dx d) (duck-dy d))))
             (duck-dx d) (+ (* t 200) (duck-dy d))))

(define (gone? p) (or (> (posn-x p) 800) (> (posn-y p) 600)))

(define (step-launch l)
  (if (duck? l)
      (local [(define next (step-duck (/ 1 28) l))]
        (if (gone? (duck-loc next)) false next))
      l))

(define (mouse-launch l x y e)
  (cond [(duck? l) l]
        [(equal? e (if (posn? l) "drag" "button-down")) (slingshot-position x y)]
        [(and (posn? l) (equal? e "button-up")) (fling-duck (slingshot-position x y))]
        [else l]))

(define (where l) (cond [(duck? l) (duck-loc l)] [(posn? l) l] [else HOME]))

; Part 1: the top block comes first
(define (gen-blocks n x y col)
  (if (< n 0) '() (cons (make-block x y col) (gen-blocks (- n 1) x (+ y SIZE) col))))

; Part 2
(define (remove-blocks blocks p)
  (local [(define (clear? b)
            (not (and (<= 0 (- (posn-x p) (block-x b)) SIZE)
                      (<= 0 (- (posn-y p) (block-y b)) SIZE))))]
    (filter clear? blocks)))

; Part 3
(define (add-block b scene)
  (place-image/align (overlay (square (- SIZE 1) "outline" "black")
                              (square SIZE "solid" (block-col b)))
                     (block-x b) (block-y b) "left" "top" scene))
(define (add-blocks-to-scene blocks scene) (foldl add-block scene blocks))

; Part 6
(define (drop-blocks blocks)
  (local [(define (fall b)
            (local [(define (under? o)
                      (and (< (block-y b) (block-y o))
                           (<= (block-y o) (+ (block-y b) SIZE))
                           (<= (abs (- (block-x o) (block-x b))) SIZE)))]
              (if (or (ormap under? blocks) (>= (+ (block-y b) SIZE) 600))
                  b
                  (make-block (block-x b) (+ (block-y b) 1) (block-col b)))))]
    (map fall blocks)))

; Parts 4, 5 and 7
(define (game-scene g)
  (place-image (circle 14 "solid" "orange")
               (posn-x (where (game-launch g))) (posn-y (where (game-launch g)))
               (add-blocks-to-scene (game-blocks g) BACKDROP)))

(define (mouse-game g x y e)
  (make-game (mouse-launch (game-launch g) x y e) (game-blocks g)))

(define (step-game g)
  (local [(define l (step-launch (game-launch g)))
          (define blocks (drop-blocks (game-blocks g)))]
    (make-game l (if (duck? l) (remove-blocks blocks (duck-loc l)) blocks))))
