#lang racket
;; An example submission written for playmark.
;; It is correct. The earlier homework is in a file of its own, a block holds its centre
;; and its picture, and the scene shows how many blocks are left.
(require 2htdp/image 2htdp/universe "slingshot.rkt")

(struct brick (picture centre))
(define-struct game (launch blocks))

(define (brick-x b) (posn-x (brick-centre b)))
(define (brick-y b) (posn-y (brick-centre b)))

(define (gen-blocks n x y col)
  (define picture (overlay (circle 5 "solid" "gray") (square 30 "solid" col)))
  (build-list n (λ (i) (brick picture (make-posn (+ x 15) (+ y 15 (* 30 i)))))))

(define (remove-blocks bricks p)
  (filter (λ (b) (> (max (abs (- (brick-x b) (posn-x p))) (abs (- (brick-y b) (posn-y p)))) 15)) bricks))

(define (add-blocks-to-scene bricks scene)
  (foldr (λ (b under) (place-image (brick-picture b) (brick-x b) (brick-y b) under)) scene bricks))

(define (drop-blocks bricks)
  (define ((holds? b) other)
    (and (< 0 (- (brick-y other) (brick-y b)) 31) (<= (abs (- (brick-x other) (brick-x b))) 30)))
  (for/list ([b bricks])
    (if (or (= (brick-y b) 585) (ormap (holds? b) bricks))
        b
        (brick (brick-picture b) (make-posn (brick-x b) (add1 (brick-y b)))))))

(define (game-scene g)
  (define left (length (game-blocks g)))
  (place-image (text (if (zero? left) "You win!" (format "~a to go" left)) 24 "black") 400 30
               (add-blocks-to-scene (game-blocks g) (launch-scene (game-launch g)))))

(define (mouse-game g x y e)
  (make-game (mouse-scene (game-launch g) x y e) (game-blocks g)))

(define (step-game g)
  (define l (step-launch (game-launch g)))
  (define bricks (drop-blocks (game-blocks g)))
  (make-game l (if (duck? l) (remove-blocks bricks (duck-loc l)) bricks)))

(module+ main
  (big-bang (make-game #f (gen-blocks 10 600 300 "blue"))
    [name "Ducks"]
    [to-draw game-scene 800 600]
    [on-tick step-game 1/28]
    [on-mouse mouse-game]))
